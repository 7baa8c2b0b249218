/** The scripts of all the app's components. A tab is sent them once; see ui/components.py. */

import { connect } from "./connect.js";
import { editor } from "./editor.js";
import { figure } from "./figure.js";
import { opener, saver } from "./files.js";
import { lesson } from "./lesson.js";
import { startLive } from "./live.js";
import { report } from "./report.js";

/** @param {import("./dom.js").Component<{style: string}>} component */
export default function load({ data }) {
  if (Reflect.has(window, "qvizComponents")) return;
  const live = startLive(data.style);
  Reflect.set(window, "qvizComponents", {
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
