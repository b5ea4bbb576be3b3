/**
 * One of the desk's own elements.
 * @param {string} name
 */
export function part(name) {
  return /** @type {HTMLElement} */ (document.getElementById(`desk-${name}`));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), className ? { className } : {});
  element.append(...children);
  return element;
}

/**
 * Leaves an element alone that already reads so, which keeps the focus and a screen reader's place.
 * @param {HTMLElement} element
 * @param {(Node | string)[]} children
 */
export function fill(element, ...children) {
  const wanted = /** @type {HTMLElement} */ (element.cloneNode());
  wanted.append(...children);
  if (!wanted.isEqualNode(element)) element.replaceChildren(...wanted.childNodes);
}
