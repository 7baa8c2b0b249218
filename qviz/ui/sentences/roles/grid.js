/** Word against word: an arrow for each term of ⟨s|t⟩. */

import { header, html, set, svg } from "../../drawing/dom.js";
import { arrow } from "../../drawing/drawing.js";
import { about, linked } from "../../drawing/links.js";
import { decimal } from "../../drawing/notation.js";
import { Pairs } from "./pairs.js";
import { coloured, NOT, onNewDials, roleColour } from "./parts.js";

const CELL = 60; // in the picture's own units
const MOST_UPRIGHT_LETTERS = 30; // across all columns

/** @param {import("./parts.js").Data} data @param {import("../../drawing/stage.js").Stage} stage */
export function createWordGrid(data, stage) {
  const { sentences, cosines } = data.roles;
  const [rows, columns] = sentences.map(({ terms }) =>
    terms.map((term) => ({ ...term, word: "not ".repeat(term.turns[NOT]) + term.word })),
  );
  const pairs = new Pairs(data.roles.pairs);
  const cells = rows.flatMap((s, i) =>
    columns.map((t, j) => {
      const box = { x: j * CELL, y: i * CELL, width: CELL, height: CELL };
      const title = `${s.word} and ${t.word}: cosine ${decimal(cosines[i][j], 2)}`;
      return svg("rect", { ...box, ...linked([[i], [j]]) }, svg("title", {}, title));
    }),
  );
  const lines = rows.map(({ role }) =>
    svg("path", { class: "arrow", style: `color:${roleColour(data, role)}` }),
  );
  const look = {
    viewBox: `0 0 ${columns.length * CELL} ${rows.length * CELL}`,
    role: "img",
    "aria-label": "An arrow for each word of the first sentence with each word of the second",
  };
  const labels = [rows, columns].map((terms, side) =>
    terms.map((term, at) => html("div", linked(about(side, [at])), coloured(data, term))),
  );
  const letters = columns.length * Math.max(...columns.map(({ word }) => word.length));
  const element = html(
    "section",
    { class: "word-grid", style: `--rows:${rows.length};--columns:${columns.length}` },
    header(
      "Word meets word",
      "Rows are the first sentence's words. A longer arrow means that two words are more alike. It turns if their roles differ.",
    ),
    html(
      "div",
      { class: "meeting" },
      html(
        "div",
        { class: letters > MOST_UPRIGHT_LETTERS ? "tops sideways" : "tops" },
        ...labels[1],
      ),
      html("div", { class: "sides" }, ...labels[0]),
      html("div", { class: "boxed" }, svg("svg", look, ...cells, ...lines)),
    ),
  );

  const draw = onNewDials(stage, ({ phases }) => {
    const { re, im } = pairs.arrows(phases);
    lines.forEach((line, i) => {
      const shafts = columns.map((_, j) => {
        const [x, y, at] = [(j + 0.5) * CELL, (i + 0.5) * CELL, i * columns.length + j];
        const [dx, dy] = [0.44 * CELL * re[at], -0.44 * CELL * im[at]];
        return arrow([x - dx, y - dy], [x + dx, y + dy], Math.min(9, Math.hypot(dx, dy)));
      });
      set(line, { d: shafts.join("") });
    });
  });
  return { element, draw };
}
