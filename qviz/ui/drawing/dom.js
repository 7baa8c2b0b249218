/** Building and saving things in the page. Strings only ever become text nodes. */

/**
 * What Streamlit hands to a component.
 * @template Data
 * @typedef {object} Component
 * @property {Data} data
 * @property {ShadowRoot} parentElement
 * @property {(name: string, value: unknown) => void} setStateValue
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

/** The page's one Tab, which connect.js makes. @returns {import("../shell/tab.js").Tab} */
export function tab() {
  return Reflect.get(window, "qvizTab");
}

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} node
 * @param {Attributes} attributes
 */
export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    // The same value again would still be parsed, styled and painted.
    if (node.getAttribute(name) !== String(value)) node.setAttribute(name, String(value));
  }
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export function html(tag, attributes = {}, ...children) {
  const node = set(document.createElement(tag), attributes);
  node.append(...children);
  return node;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes = {}, ...children) {
  const node = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  node.append(...children);
  return node;
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const node = html("button", { type: "button", ...attributes }, label);
  node.onclick = action;
  return node;
}

/** @param {string} title @param {...(Node | string)} caption */
export function header(title, ...caption) {
  return html("header", {}, html("h2", {}, title), html("p", {}, ...caption));
}

/**
 * A link to a section of the app, which opens it without loading the page again.
 * @param {string} page
 * @param {...(Node | string)} children
 */
export function linkTo(page, ...children) {
  const link = html("a", { href: tab().pathOf(page) }, ...children);
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    tab().edit("page", page);
  };
  return link;
}

/**
 * Rewriting a node with the text it has would still cost a layout, and a screen reader's breath.
 * @param {Node} node
 * @param {string} text
 */
export function write(node, text) {
  if (node.textContent === text) return;
  // A new text node would have the styles around it worked out again.
  if (text && node.firstChild instanceof Text && !node.firstChild.nextSibling)
    node.firstChild.data = text;
  else node.textContent = text;
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function save(blob, name) {
  const link = html("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
