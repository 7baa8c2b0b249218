/** Live figures in a file of their own. qviz/ui/standalone.py writes the page. */

import { button, html } from "./dom.js";
import { createFrame } from "./live/frame.js";
import { Stage } from "./live/stage.js";

/**
 * @type {{
 *   frames: import("./live/frame.js").Placed[],
 *   values: Parameters<Stage["adopt"]>[0],
 *   title: string,
 *   text: string[],
 * }}
 */
const { frames, values, title, text } = JSON.parse(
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
const stage = new Stage((field, value, how) => {
  const step = { ...steps[steps.length - 1], [field]: value };
  steps.splice(steps.length - Number(Boolean(how?.continues)), 1, step);
});
stage.adopt(values);
for (const placed of frames) createFrame(main, stage).update(placed);
main.append(
  button("Undo", () => {
    if (steps.length > 1) steps.pop();
    stage.adopt(steps[steps.length - 1]);
  }),
);
