/**
 * Keeps the address bar equal to the view's link. Streamlit's own way adds an entry to the
 * browser's history for every change, which would break the Back button.
 */

/** @param {import("./dom.js").Component<{search: string}>} component */
export default function show({ data }) {
  history.replaceState(history.state, "", location.pathname + data.search);
}
