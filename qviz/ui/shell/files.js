/**
 * Saving and opening files in a frame on another site. Browsers give such a frame no cookies, which
 * Streamlit's own uploads and downloads need, so these files travel over the page's WebSocket.
 */

import { html, save, write } from "../drawing/dom.js";

export function isInForeignFrame() {
  if (window.top === window) return false;
  document.cookie = "qviz-probe=1; SameSite=Lax; Max-Age=5";
  return !document.cookie.includes("qviz-probe=1");
}

/** Python repeats a file until it hears that it was saved. @type {Set<string>} */
const saved = new Set();

/** @param {import("../drawing/dom.js").Component<{id: string, name: string, base64: string}>} component */
export function saver({ data: { id, name, base64 }, setTriggerValue }) {
  if (saved.has(id)) return;
  saved.add(id);
  const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  save(new Blob([bytes], { type: "application/octet-stream" }), name);
  setTriggerValue("saved", true);
}

/** @param {import("../drawing/dom.js").Component<{label: string, megabytes: number}>} component */
export function opener({ data: { label, megabytes }, parentElement, setStateValue }) {
  if (parentElement.querySelector("input")) return;
  const input = html("input", { type: "file" });
  const refusal = html("p", { role: "alert" });
  parentElement.append(html("label", {}, label, input), refusal);

  input.onchange = () => {
    const file = input.files?.[0];
    if (!file) return;
    input.value = "";
    if (file.size > megabytes * 2 ** 20)
      return write(refusal, `${file.name} is too large; the limit here is ${megabytes} MB.`);
    const reader = new FileReader();
    reader.onerror = () => write(refusal, `${file.name} could not be read; choose it again.`);
    reader.onload = () => {
      const base64 = String(reader.result).split(",")[1] ?? "";
      setStateValue("file", { name: file.name, base64 });
    };
    reader.readAsDataURL(file);
  };
}
