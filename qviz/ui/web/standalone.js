/** The live panel in a file of its own. */

import { html } from "./dom.js";
import { createPanel } from "./live/panel.js";

/** @type {{content: import("./live/maths.js").Content, phases: number[], title: string, text: string[]}} */
const { content, phases, title, text } = JSON.parse(
  document.getElementById("data")?.textContent ?? "",
);

document.title = title;
const main = html(
  "main",
  {},
  html("h1", {}, title),
  html("div", { class: "text" }, ...text.map((each) => html("p", {}, each))),
);
document.body.append(main);
const panel = createPanel(main, () => {});
panel.update(content, phases);
matchMedia("(prefers-color-scheme: dark)").onchange = () => panel.layOut();
