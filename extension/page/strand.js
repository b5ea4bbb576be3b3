/** One run as it stands on the page: the page's own text node, and our addition that goes on from it. */
import { addition, SEAM, unwrite, write } from "./writes.js";

/**
 * @import { Run } from "./collect.js"
 * @import { Span } from "./rewrite.js"
 * @typedef {Span & { colon: boolean, element: HTMLElement }} Cut This span of the text gives way to the element.
 * @typedef {Span & { node: Text }} Stretch The node starts with this span of the text.
 */

export class Strand {
  /** Its words, as if they had no breaks. */ text;
  /** What the page's node should hold. */ held;
  /** @type {HTMLElement | null} */ added = null;
  /** @type {Stretch[]} */ stretches = [];
  /** Each cut lies between two stretches. @type {Cut[]} */ cuts = [];
  #run;
  #addedText = "";
  #shape = "";

  /** @param {Run} run */
  constructor(run) {
    this.#run = run;
    this.text = this.held = run.node?.data ?? run.text;
    if (run.node) this.stretches = [{ node: run.node, start: 0, end: Infinity }];
  }

  /**
   * @param {string} text
   * @param {Cut[]} cuts In order.
   */
  show(text, cuts) {
    const { node, gap } = this.#run;
    // Writing the same again would lose the reader's selection, and a screen reader's place.
    const shape = JSON.stringify([text, cuts.map((cut) => [cut.start, cut.end, cut.colon, describe(cut.element)])]);
    if (shape === this.#shape) return;
    this.added?.remove();
    [this.text, this.cuts, this.#shape, this.added] = [text, cuts, shape, null];
    const page = /** @type {Document} */ ((node ?? gap?.anchor)?.ownerDocument);
    this.stretches = [0, ...cuts.map(({ end }) => end)].map((start, index) => {
      const cut = cuts.at(index);
      const end = cut?.start ?? text.length;
      const words = text.slice(start, end) + (cut?.colon ? ":" : "");
      if (index || !node) return { node: page.createTextNode(cut ? `${words} ` : words), start, end };
      write(node, this.#run.text, (this.held = cut ? words + SEAM : words));
      return { node, start, end };
    });
    if (!cuts.length && (node || !text)) return void (node || (this.stretches = []));
    const children = this.stretches.flatMap((each, index) => [
      each.node,
      ...(cuts[index] ? [cuts[index].element] : []),
    ]);
    this.added = addition(page, children.slice(node ? 1 : 0), node && { original: this.#run.text, ours: this.held });
    this.#addedText = this.added.textContent;
    if (gap) gap.anchor[gap.side](this.added);
    else node?.after(this.added);
  }

  revert() {
    const { node, text } = this.#run;
    this.added?.remove();
    if (node) unwrite(node);
    [this.text, this.held, this.cuts, this.#shape, this.added] = [text, text, [], "", null];
    this.stretches = node ? [{ node, start: 0, end: Infinity }] : [];
  }

  isChanged() {
    return this.added !== null || this.text !== this.#run.text;
  }

  /** False once the page has changed or removed any of it, or put something in its middle. */
  isIntact() {
    const { node, live, gap } = this.#run;
    if (node && !live && !(node.isConnected && node.data === this.held)) return false;
    if (!this.added) return true;
    const beside = gap?.side === "before" ? this.added.nextSibling : this.added.previousSibling;
    return beside === (node ?? gap?.anchor) && this.added.textContent === this.#addedText;
  }

  /**
   * @param {Span} span
   * @returns {StaticRangeInit | null} Null when it has nothing on the page.
   */
  locate({ start, end }) {
    const first = this.stretches.find((each) => start < each.end) ?? this.stretches.at(-1);
    if (!first) return null;
    const last = this.stretches.findLast((each) => each.start < end && each.start >= first.start) ?? first;
    const offset = (/** @type {Stretch} */ each, /** @type {number} */ at) =>
      Math.min(Math.max(Math.min(at, each.end) - each.start, 0), each.node.length);
    return {
      startContainer: first.node,
      startOffset: offset(first, start),
      endContainer: last.node,
      endOffset: offset(last, end),
    };
  }
}

/** @param {HTMLElement} element */
function describe(element) {
  return [element.getAttribute("kind"), element.childElementCount, element.lastElementChild?.shadowRoot?.textContent];
}
