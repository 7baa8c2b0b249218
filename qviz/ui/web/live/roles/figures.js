/** The figures of the Sentences page, by their names. */

/** @type {Record<string, import("../figures.js").Kind>} */
export const ROLE_FIGURES = {};
