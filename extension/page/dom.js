/** Building elements and styles without parsing HTML. Strings are always text. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * @param {string} text
 * @param {(event: MouseEvent) => void} onClick
 * @param {Record<string, string>} [attributes]
 */
export function button(text, onClick, attributes = {}) {
  const made = element("button", { type: "button", ...attributes }, text);
  made.addEventListener("click", onClick);
  return made;
}

/** A screen reader repeats a live region whenever it is written, even with the same words. @type {(node: Node, text: string) => void} */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * @param {Document | ShadowRoot} root
 * @param {string} css
 * @returns {() => void} Takes the sheet away again.
 */
export function adoptStyles(root, css) {
  const view = /** @type {Document} */ (root.ownerDocument ?? root).defaultView;
  if (!view) return () => {};
  const sheet = new view.CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets.push(sheet);
  return () => {
    const index = root.adoptedStyleSheets.indexOf(sheet);
    if (index >= 0) root.adoptedStyleSheets.splice(index, 1);
  };
}

/** One style sheet, for every document and shadow root that needs it. */
export class SharedStyles {
  #css;
  /** @type {Map<Node, () => void>} */ #roots = new Map();

  /** @param {string} css */
  constructor(css) {
    this.#css = css;
  }

  /** @param {Node} node */
  cover(node) {
    const root = /** @type {Document | ShadowRoot} */ (node.getRootNode());
    if (node.isConnected && !this.#roots.has(root)) this.#roots.set(root, adoptStyles(root, this.#css));
  }

  clear() {
    for (const remove of this.#roots.values()) remove();
    this.#roots.clear();
  }
}

/**
 * An element for our own controls, which the page's styles do not reach.
 * @param {"plainly-label" | "plainly-card" | "plainly-facts"} name
 * @param {string} css
 * @param {...Node} children
 */
export function island(name, css, ...children) {
  const host = document.createElement(name);
  host.lang = "en";
  const root = host.attachShadow({ mode: "open" });
  adoptStyles(root, css);
  root.append(...children);
  return host;
}
