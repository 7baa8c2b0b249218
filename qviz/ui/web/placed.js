/** A frame of live figures as a Streamlit component. It is small, as a page may have many. */

/** @param {import("./dom.js").Component<import("./live.js").Sent>} component */
export default function show({ data, parentElement }) {
  /** @returns {import("./live.js").Live | undefined} */
  const live = () => Reflect.get(window, "qvizLive");
  const place = () => live()?.place(parentElement, data);
  const waiting = new AbortController();
  if (live()) place();
  else addEventListener("qviz live", place, { once: true, signal: waiting.signal });
  return () => {
    waiting.abort();
    live()?.remove(parentElement);
  };
}
