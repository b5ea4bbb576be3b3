/**
 * The only place that changes the page's text. It sets the data of the page's text nodes, and remembers what was there.
 * Words that a node cannot hold, because they follow a break or stand beside a link, go in an addition of our own.
 */

/** @type {WeakMap<Text, { original: string, ours: string }>} */
const writes = new WeakMap();
/** @type {WeakSet<Node>} */
const additions = new WeakSet();
/** Shorter text could turn up in the page's own words by chance. */
export const DISTINCTIVE_LENGTH = 24;
/**
 * Ends a node whose words go on in an addition. It does not show, and it tells our first half of a sentence from a new
 * sentence of the page's that starts the same way.
 */
export const SEAM = " \t \t";
const ADDITION = "plainly-text";

/** The page's own text for this node: what we replaced, unless the page has written to it since. @param {Text} node */
export function originalText(node) {
  const write = writes.get(node);
  return write ? undone(node.data, write.ours, write.original) : node.data;
}

/**
 * @param {Text} node
 * @param {string} original
 * @param {string} ours
 */
export function write(node, original, ours) {
  if (ours === original) writes.delete(node);
  else writes.set(node, { original, ours });
  if (node.data !== ours) node.data = ours;
}

/** @param {Text} node */
export function unwrite(node) {
  const original = originalText(node);
  write(node, original, original);
}

/**
 * @param {Document} page
 * @param {Node[]} children
 * @param {{ original: string, ours: string } | null} continued The text node that it follows. A copy needs this.
 */
export function addition(page, children, continued) {
  const made = page.createElement(ADDITION);
  Object.assign(made.dataset, continued);
  made.append(...children);
  additions.add(made);
  return made;
}

/** @param {Node} node */
export const isAddition = (node) => additions.has(node);

/** @type {(node: Node) => node is HTMLElement} */
export const isCopiedAddition = (node) => node.nodeName.toLowerCase() === ADDITION && !additions.has(node);

/** A page that clones its nodes copies our additions with them. @param {HTMLElement} copy */
export function undoCopy(copy) {
  const { original, ours } = copy.dataset;
  const node = copy.previousSibling;
  if (original && ours && node?.nodeValue) node.nodeValue = undone(node.nodeValue, ours, original);
  copy.remove();
}

/** @type {(text: string, ours: string, original: string) => string} */
function undone(text, ours, original) {
  if (text === ours) return original;
  const isOurs = ours.endsWith(SEAM) || (ours.length >= DISTINCTIVE_LENGTH && !text.includes(original));
  return isOurs ? text.replace(ours, () => original) : text;
}
