/** The scripts of all the app's components. A tab is sent them once; see components.py. */

import { bar, report } from "./bar.js";
import { connect } from "./connect.js";
import { editor } from "./editor.js";
import { figure } from "./figure.js";
import { opener, saver } from "./files.js";
import { lesson } from "../lessons/lesson.js";
import { startLive } from "./live.js";

/** @param {import("../drawing/dom.js").Component<{style: string}>} component */
export default function load({ data }) {
  if (Reflect.has(window, "qvizComponents")) return;
  const live = startLive(data.style);
  Reflect.set(window, "qvizComponents", {
    bar,
    connect,
    editor,
    figure,
    lesson,
    live,
    opener,
    report,
    saver,
  });
  dispatchEvent(new Event("qviz loaded"));
}
