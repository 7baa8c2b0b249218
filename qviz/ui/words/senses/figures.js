/** The workbench's figures. */

import { createBlender } from "./blend.js";
import { createReadback } from "./readback.js";

/** @type {Record<string, import("../../drawing/figures.js").Kind>} */
export const BENCH_FIGURES = {
  blender: { create: createBlender, needs: ["bench"] },
  readback: { create: createReadback, needs: ["bench"], isPicture: true },
};
