/**
 * Lines and lists inside a block of the page.
 *
 * An item may run through the page's own links, so no element of ours can wrap it. It hangs beside an empty float
 * instead, which is measured to be as tall as the item.
 */
import { SharedStyles } from "./dom.js";
import { liveRange } from "./geometry.js";
import { LAYOUT } from "./styles.js";

/**
 * @import { Passage } from "./passage.js"
 * @import { Break } from "./rewrite.js"
 * @typedef {{ marker: HTMLElement, last: Text }} Item
 */

/** The least width of a block that has room for lines and lists, in em. */
const LEAST_EM = { cell: 18, other: 13 };
/** A site's banner and footer are laid out to fit, and a term's one note is better spent in the text. */
const FURNITURE = "header, footer, [role=banner], [role=contentinfo]";
const MOST_PASSES = 12;
/** Any element of ours would become a column or a row of these. */
const ARRANGES_CHILDREN = /flex|grid|box/;

/** @param {Passage} passage */
export function isNarrow({ element, kind }) {
  if (element.closest(FURNITURE) && !element.closest("main, [role=main], article, dialog")) return true;
  if (linesUp(element.closest("td, th"))) return true;
  const style = getComputedStyle(element);
  const least = parseFloat(style.fontSize) * LEAST_EM[kind === "cell" || element.closest("td, th") ? "cell" : "other"];
  const clamped = parseInt(style.webkitLineClamp) > 0;
  const { width } = element.getBoundingClientRect();
  return width < least || clamped || ARRANGES_CHILDREN.test(style.display) || /center|right|end/.test(style.textAlign);
}

/** Cells with their own line breaks may be read across, so one more line would pair the wrong ones. @param {Element | null} cell */
function linesUp(cell) {
  const broken = [...(cell?.parentElement?.children ?? [])].filter((each) =>
    each.querySelector("br:not(plainly-break br)"),
  );
  return broken.length > 1;
}

/**
 * A real line break and a real bullet, so that the text copies and reads aloud as it looks. A little space tells a
 * line of ours from one that only wrapped.
 * @param {HTMLElement} block
 * @param {Break["kind"]} kind
 * @param {{ lineIsOpen: boolean }} where
 */
export function breakElement(block, kind, { lineIsOpen }) {
  const make = (/** @type {string} */ name) => block.ownerDocument.createElement(name);
  const made = make("plainly-break");
  const bare = ARRANGES_CHILDREN.test(getComputedStyle(block).display);
  made.setAttribute("kind", kind);
  if (lineIsOpen) made.append(make("br"));
  if (kind === "item" && bare) made.append("• ");
  else if (kind === "item") made.appendChild(make("plainly-item")).appendChild(make("plainly-bullet")).append("• ");
  else if (kind === "paragraph") (bare ? made : made.appendChild(make("plainly-gap"))).append(make("br"));
  else if (lineIsOpen && !bare) made.append(make("plainly-space"));
  return made;
}

/** Styles the breaks, and keeps the items hanging as their blocks change size. */
export class Layout {
  #styles = new SharedStyles(LAYOUT);
  /** @type {Map<Passage, Item[]>} */ #lists = new Map();
  /** @type {Set<Passage>} */ #due = new Set();
  #frame = 0;
  #sizes = new ResizeObserver((entries) => {
    const resized = new Set(entries.map(({ target }) => target));
    for (const passage of this.#lists.keys()) if (resized.has(passage.element)) this.#due.add(passage);
    // Changing a size from inside the observer would raise an error event in the page.
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.settle());
  });

  /** @param {Passage} passage */
  follow(passage) {
    for (const { added } of passage.strands) if (added) this.#styles.cover(added);
    const items = itemsOf(passage);
    if (!items.length) return this.forget(passage);
    this.#lists.set(passage, items);
    this.#sizes.observe(passage.element);
    this.#due.add(passage);
    queueMicrotask(() => this.settle());
  }

  /** @param {Passage} passage */
  forget(passage) {
    if (!this.#lists.delete(passage)) return;
    const shared = [...this.#lists.keys()].some(({ element }) => element === passage.element);
    if (!shared) this.#sizes.unobserve(passage.element);
  }

  /** Indenting an item can give it another line, so measure until nothing changes. */
  settle() {
    const items = [...this.#due].flatMap((passage) => this.#lists.get(passage) ?? []);
    this.#due.clear();
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      const wrong = items
        .map((item) => ({ style: item.marker.style, height: `${heightOf(item)}px` }))
        .filter(({ style, height }) => style.getPropertyValue("--plainly-height") !== height);
      if (!wrong.length) return;
      for (const { style, height } of wrong) style.setProperty("--plainly-height", height);
    }
  }

  clear() {
    cancelAnimationFrame(this.#frame);
    this.#sizes.disconnect();
    this.#lists.clear();
    this.#styles.clear();
  }
}

/** @type {(passage: Passage) => Item[]} */
function itemsOf({ strands }) {
  /** @type {Item[]} */
  const items = [];
  /** @type {Item | null} */
  let open = null;
  for (const { stretches, cuts } of strands) {
    for (const [index, { node }] of stretches.entries()) {
      if (open && node.data.trim()) open.last = node;
      if (!cuts[index] || cuts[index].element.getAttribute("kind") === "notes") continue;
      const marker = /** @type {HTMLElement | null} */ (cuts[index].element.querySelector("plainly-item"));
      open = marker && { marker, last: stretches[index + 1].node };
      if (open) items.push(open);
    }
  }
  return items;
}

/** From the top of the bullet to the middle of the item's last line. @param {Item} item */
function heightOf({ marker, last }) {
  const endOffset = last.data.trimEnd().length;
  const words = liveRange({ startContainer: last, startOffset: 0, endContainer: last, endOffset });
  const line = [...words.getClientRects()].at(-1);
  const top = marker.firstElementChild?.getBoundingClientRect().top ?? 0;
  return Math.max(line ? Math.round(line.top + line.height / 2 - top) : 0, 1);
}
