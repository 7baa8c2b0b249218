"""How much a screen asks a newcomer to take in."""

_IN_VIEW = """() => {
  const roots = [document, ...[...document.querySelectorAll("*")].flatMap((n) => n.shadowRoot ?? [])];
  const all = (selector) => roots.flatMap((root) => [...root.querySelectorAll(selector)]);
  const isSeen = (node) => {
    const { top, width, height } = node.getBoundingClientRect();
    const isShown = node.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    return isShown && width > 1 && height > 1 && top < innerHeight;
  };
  const controls = all(
    "a[href], button, input, textarea, select, summary, [role=slider], label:has([type=checkbox])",
  ).filter((node) => isSeen(node) && !node.disabled && !node.matches("[role=combobox] ~ button"));
  const texts = all("*:not(style, script, textarea, [data-testid=stIconMaterial])")
    .filter(isSeen)
    .flatMap((node) => [...node.childNodes].filter((n) => n instanceof Text).map((n) => n.data));
  const typed = controls.filter((n) => n.matches("textarea, [role=combobox]")).map((n) => n.value);
  return [
    controls.map((node) => node.ariaLabel || node.textContent),
    [...texts, ...typed].join(" ").split(/\\s+/).filter((word) => /\\p{L}/u.test(word)),
  ];
}"""


def controls_and_words(page):
    """The enabled controls and the words in the window. A list and its arrow are one control."""
    return page.evaluate(_IN_VIEW)
