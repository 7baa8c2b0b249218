"""Checks that a page can be read: no text over other text, and no word broken in a table."""

WIDTHS = (360, 600, 800, 1024, 1280, 1440)

_OVERLAPS = """async () => {
  await document.fonts.ready;
  // Figures choose their layout a frame or two after their width has changed.
  for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
  const SLACK = 1.5; // pixels
  const pen = document.createElement("canvas").getContext("2d");
  const range = new Range();
  const layers = new Map();
  const common = (a, b) => ({
    left: Math.max(a.left, b.left), right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom),
  });
  const isSome = (box) => box.right - box.left > SLACK && box.bottom - box.top > SLACK;
  const ALL = { left: -Infinity, right: Infinity, top: -Infinity, bottom: Infinity };

  // A word's box spans its whole font, and its ink less. A slanted letter counts by its middle.
  function ink(box, text, isSlanted) {
    const { left, right, top, bottom, width, height } = box;
    if (isSlanted) {
      const [x, y] = [0.35 * width, 0.35 * height];
      return { left: left + x, right: right - x, top: top + y, bottom: bottom - y };
    }
    const m = pen.measureText(text);
    const scale = height / (m.fontBoundingBoxAscent + m.fontBoundingBoxDescent);
    const base = top + scale * m.fontBoundingBoxAscent;
    const [up, down] = [m.actualBoundingBoxAscent, m.actualBoundingBoxDescent];
    return { left, right, top: base - scale * up, bottom: base + scale * down };
  }

  function read(node, element, style, clip, words) {
    const isSlanted = Math.abs(element.getScreenCTM?.()?.b ?? 0) > 0.01;
    const whole = element.closest(".katex") ?? node; // a formula stacks its own parts
    pen.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    for (const { 0: text, index } of node.data.matchAll(isSlanted ? /\\S/gu : /\\S+/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + text.length);
      for (const each of range.getClientRects()) {
        const box = common(ink(each, text, isSlanted), clip);
        if (isSome(box)) words.push({ ...box, whole, text: node.data.trim().slice(0, 40) });
      }
    }
  }

  function walk(element, clip, layer) {
    const style = getComputedStyle(element);
    if (style.display === "none" || style.opacity === "0") return;
    const scrolls = /auto|scroll/.test(style.overflow) &&
      (element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth);
    const covers = style.backgroundColor.startsWith("rgb(") &&
      (style.position === "absolute" || style.zIndex !== "auto");
    if (scrolls || covers || /fixed|sticky/.test(style.position)) [clip, layer] = [ALL, element];
    if (!scrolls && style.overflow !== "visible" && style.display !== "inline") {
      clip = common(clip, element.getBoundingClientRect());
    }
    if (!layers.has(layer)) layers.set(layer, []);
    const isFolded = element.matches("details:not([open])");
    for (const child of (element.shadowRoot ?? element).childNodes) {
      if (isFolded && child.localName !== "summary") continue;
      if (child instanceof Element) walk(child, clip, layer);
      else if (child instanceof Text && style.visibility === "visible") {
        read(child, element, style, clip, layers.get(layer));
      }
    }
  }

  walk(document.body, ALL, document.body);
  const found = new Set();
  for (const words of layers.values()) {
    words.sort((a, b) => a.top - b.top);
    words.forEach((a, at) => {
      for (let next = at + 1; words[next]?.top < a.bottom; next++) {
        const b = words[next];
        if (a.whole !== b.whole && isSome(common(a, b))) found.add(`“${a.text}” and “${b.text}”`);
      }
    });
  }
  return [...found];
}"""


def overlapping_text(page, widths=WIDTHS):
    """The pairs of texts that overlap at any of these widths, such as "360 px: “a” and “b”".

    It reads HTML, shadow DOM and SVG, in view or not. What floats over the page with a background of
    its own, such as the dials or a menu, is checked only within itself. The page keeps its size.
    """
    size, found = page.viewport_size, []
    for width in widths:
        page.set_viewport_size(size | {"width": width})
        found += [f"{width} px: {pair}" for pair in page.evaluate(_OVERLAPS)]
    page.set_viewport_size(size)
    return found


_BROKEN = """(cells) => cells.flatMap((cell) => {
  const [range, found] = [new Range(), []];
  const walker = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    for (const { 0: word, index } of node.data.matchAll(/\\p{L}+/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) found.push(word);
    }
  }
  return found;
})"""


def broken_words(page):
    """The words in tables that run over two lines."""
    return page.locator("th, td").evaluate_all(_BROKEN)
