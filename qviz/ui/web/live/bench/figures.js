/** The workbench's figures. */

/** @type {Record<string, import("../figures.js").Kind>} */
export const BENCH_FIGURES = {};
