/** Marks words with CSS Custom Highlights, which leave the DOM alone. */
import { SharedStyles } from "./dom.js";
import { MARKS } from "./styles.js";

/** @typedef {"changed" | "hard" | "omitted" | "standout" | "found" | "current" | "spoken"} MarkType */

export class Marks {
  #styles = new SharedStyles(MARKS);
  /** @type {Map<Document, Map<MarkType, Highlight>>} */ #highlights = new Map();
  /** @type {Map<unknown, { highlight: Highlight, range: StaticRange }[]>} */ #drawn = new Map();

  /**
   * Replace the marks that belong to `owner`.
   * @param {unknown} owner
   * @param {{ type: MarkType, place: StaticRangeInit }[]} marks
   */
  draw(owner, marks) {
    for (const { highlight, range } of this.#drawn.get(owner) ?? []) highlight.delete(range);
    this.#drawn.delete(owner);
    if (!marks.length || !CSS.highlights) return;
    const drawn = marks.flatMap(({ type, place }) => {
      const highlight = this.#highlightFor(place.startContainer, type);
      if (!highlight) return [];
      const range = new StaticRange(place);
      highlight.add(range);
      return [{ highlight, range }];
    });
    this.#drawn.set(owner, drawn);
  }

  clear() {
    for (const [page, highlights] of this.#highlights) {
      for (const type of highlights.keys()) page.defaultView?.CSS.highlights.delete(`plainly-${type}`);
    }
    [this.#styles, this.#highlights, this.#drawn].forEach((held) => held.clear());
  }

  /**
   * Each frame has its own highlights, and each shadow root its own styles.
   * @param {Node} node
   * @param {MarkType} type
   */
  #highlightFor(node, type) {
    const page = node.ownerDocument;
    if (!page?.defaultView || !node.isConnected) return null;
    this.#styles.cover(node);
    const highlights = this.#highlights.get(page) ?? new Map();
    this.#highlights.set(page, highlights);
    if (!highlights.has(type)) {
      const highlight = new page.defaultView.Highlight();
      highlight.priority = Number(type === "current" || type === "spoken");
      page.defaultView.CSS.highlights.set(`plainly-${type}`, highlight);
      highlights.set(type, highlight);
    }
    return /** @type {Highlight} */ (highlights.get(type));
  }
}
