/** The live panel in a file of its own. */

import { button, html } from "./dom.js";
import { createPanel } from "./live/panel.js";

/** @type {{content: import("./live/maths.js").Content, values: import("./live/panel.js").Values, title: string, text: string[]}} */
const { content, values, title, text } = JSON.parse(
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
const steps = [values];
const panel = createPanel(main, (field, value, how) => {
  const step = { ...steps[steps.length - 1], [field]: value };
  steps.splice(steps.length - Number(Boolean(how?.continues)), 1, step);
});
main.append(
  button("Undo", () => {
    if (steps.length > 1) steps.pop();
    panel.update(content, steps[steps.length - 1]);
  }),
);
panel.update(content, values);
matchMedia("(prefers-color-scheme: dark)").onchange = () => panel.layOut();
