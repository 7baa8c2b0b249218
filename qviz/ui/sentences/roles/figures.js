/** The figures of the Sentences page, by their names. */

import { createWordGrid } from "./grid.js";
import { createLikeness } from "./likeness.js";
import { createRatings } from "./ratings.js";
import { createReason } from "./reason.js";
import { createRoleLandscape, createRoleMatrices } from "./states.js";
import { createWords } from "./words.js";

/** @type {Record<string, import("../../drawing/figures.js").Kind>} */
export const ROLE_FIGURES = {
  roles: { create: createWords, needs: ["roles"], isPicture: true },
  "word-grid": { create: createWordGrid, needs: ["roles"], isPicture: true },
  likeness: { create: createLikeness, needs: ["roles"], isPicture: true },
  reason: { create: createReason, needs: ["roles"] },
  "role-matrices": { create: createRoleMatrices, needs: ["roles"], isPicture: true },
  "role-landscape": { create: createRoleLandscape, needs: ["roles"], isPicture: true },
  ratings: { create: createRatings, needs: ["ratings"], isPicture: true },
};
