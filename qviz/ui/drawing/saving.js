/** Saving a picture on the page as a file that stands alone. */

import { button, html, save, set, svg } from "./dom.js";

const STYLES = [
  "color",
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-opacity",
  "stroke-width",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "vector-effect",
  "opacity",
  "font-family",
  "font-size",
  "font-style",
  "font-weight",
  "text-anchor",
  "translate",
];

/** The reader may lack the page's fonts, so text is held to its width. @param {number} textLength */
export function heldTo(textLength) {
  return { textLength, lengthAdjust: "spacingAndGlyphs" };
}

/**
 * A copy with the page's styles written into it, since a file has no theme to ask.
 * @param {SVGSVGElement} original
 */
export function frozen(original) {
  const copy = /** @type {SVGSVGElement} */ (original.cloneNode(true));
  const copies = [copy, ...copy.querySelectorAll("*")];
  [original, ...original.querySelectorAll("*")].forEach((node, index) => {
    const [from, to] = [getComputedStyle(node), /** @type {SVGElement} */ (copies[index]).style];
    for (const name of STYLES) to.setProperty(name, from.getPropertyValue(name));
    if (node instanceof SVGTextElement && !node.childElementCount) {
      set(copies[index], heldTo(node.getComputedTextLength()));
    }
  });
  for (const name of ["width", "min-width"]) copy.style.removeProperty(name);
  return copy;
}

/**
 * @param {SVGSVGElement[]} layers drawn one over another, as Plotly's are
 * @param {string} background
 * @param {string} name
 * @param {"svg" | "png"} format
 */
async function saveFigure(layers, background, name, format) {
  const [width, height] = ["width", "height"].map((side) => Number(layers[0].getAttribute(side)));
  const whole = svg("svg", { width, height, viewBox: `0 0 ${width} ${height}` });
  whole.append(svg("rect", { width, height, fill: background }), ...layers);
  const source = () => new XMLSerializer().serializeToString(whole);
  if (format === "svg") return save(new Blob([source()], { type: "image/svg+xml" }), `${name}.svg`);

  const scale = Math.min(3, 8000 / Math.max(width, height));
  for (const { style } of whole.querySelectorAll("path")) {
    if (style.vectorEffect !== "non-scaling-stroke") continue;
    style.strokeWidth = String(scale * parseFloat(style.strokeWidth));
  }
  const image = set(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(source())}` });
  await image.decode();
  const canvas = html("canvas", {
    width: Math.round(width * scale),
    height: Math.round(height * scale),
  });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => blob && save(blob, `${name}.png`));
}

/**
 * The buttons that save a picture.
 * @param {string} name
 * @param {() => SVGSVGElement[]} layers with their styles written in
 * @param {() => string} background
 */
export function savers(name, layers, background) {
  const buttons = /** @type {const} */ (["svg", "png"]).map((format) => {
    const label = format.toUpperCase();
    const action = () => {
      const found = layers();
      if (found.length) saveFigure(found, background(), name.replaceAll(" ", "-"), format);
    };
    return button(label, action, { "aria-label": `Download ${name} as ${label}` });
  });
  return html("div", { class: "savers" }, ...buttons);
}
