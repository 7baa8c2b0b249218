/** A figure made of HTML, copied into one SVG as it stands on the page. Its controls are left out. */

import { set, svg } from "./dom.js";
import { frozen, heldTo } from "./saving.js";

const MARGIN = 12;

/** @param {HTMLElement} figure */
export function pictureOf(figure) {
  const whole = figure.getBoundingClientRect();
  const [width, height] = [whole.width, whole.height].map((side) => Math.ceil(side) + 2 * MARGIN);
  const picture = svg("svg", { width, height });
  const range = new Range();

  /** @param {DOMRect} box */
  const placed = ({ x, y, width, height }) => ({
    x: x - whole.x + MARGIN,
    y: y - whole.y + MARGIN,
    width,
    height,
  });

  /** Word by word, since a line can break anywhere. @param {Text} node @param {Element} parent */
  function copyText(node, parent, /** @type {DOMRect} */ clip) {
    const { color, fontFamily, fontSize, fontStyle, fontWeight, writingMode } =
      getComputedStyle(parent);
    const isSideways = writingMode.startsWith("vertical");
    const font = `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`;
    for (const { 0: word, index } of node.data.matchAll(/\S+/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const box = range.getBoundingClientRect();
      if (!box.width || box.right > clip.right + 1 || box.top > clip.bottom - 2) continue;
      const [x, y] = [placed(box).x + box.width / 2, placed(box).y + box.height / 2];
      const fit = heldTo(isSideways ? box.height : box.width);
      const look = { fill: color, style: `font:${font}`, "dominant-baseline": "central" };
      const transform = `translate(${x} ${y}) rotate(${isSideways ? -90 : 0})`;
      picture.append(svg("text", { transform, "text-anchor": "middle", ...fit, ...look }, word));
    }
  }

  /** @param {Element} node @param {DOMRect} clip */
  function copy(node, clip) {
    const [style, box] = [getComputedStyle(node), node.getBoundingClientRect()];
    if (style.display === "none" || node.classList.contains("tool")) return;
    if (node instanceof SVGSVGElement) {
      return picture.append(set(frozen(node), { ...placed(box), overflow: "visible" }));
    }
    if (node instanceof HTMLCanvasElement) {
      return picture.append(svg("image", { ...placed(box), href: node.toDataURL() }));
    }
    if (style.backgroundColor !== "rgba(0, 0, 0, 0)") {
      const rx = parseFloat(style.borderTopLeftRadius);
      picture.append(svg("rect", { ...placed(box), rx, fill: style.backgroundColor }));
    }
    const inner = style.overflowX === "visible" ? clip : box;
    for (const child of node.childNodes) {
      if (child instanceof Element) copy(child, inner);
      else if (child instanceof Text) copyText(child, node, inner);
    }
  }

  copy(figure, whole);
  return picture;
}
