/**
 * Size, spacing and line length. Each block is styled by a finished animation: unlike a style attribute it leaves the
 * DOM as it was, and unlike a style sheet it can start from the block's own size and spacing.
 */
import { keepingPlace } from "./geometry.js";
import { inSlices } from "./slices.js";

/**
 * @import { Display } from "./index.js"
 * @import { Passage } from "./passage.js"
 */

/** The mean width of a letter of English text, in em. */
const LETTER_EM = 0.48;
const LEAST_PX = 16;
const AT_ONCE = 25;

export class Aids {
  /** @type {Map<HTMLElement, Animation>} */ #styled = new Map();
  #display = "{}";
  #work = new AbortController();

  /**
   * @param {Display} display
   * @param {Passage[]} passages
   * @param {HTMLElement[]} symbols
   */
  apply(display, passages, symbols) {
    if (this.#display !== JSON.stringify(display)) keepingPlace(passages, () => this.clear());
    this.#display = JSON.stringify(display);
    this.#work.abort();
    this.#work = new AbortController();
    const { font_size, line_height, letter_spacing, word_spacing, line_length } = display;
    if (!(font_size || line_height || letter_spacing || word_spacing || line_length)) return;
    void inSlices(this.#steps(display, passages, symbols), this.#work.signal);
  }

  clear() {
    this.#work.abort();
    for (const animation of this.#styled.values()) animation.cancel();
    this.#styled.clear();
  }

  /** @type {(display: Display, passages: Passage[], symbols: HTMLElement[]) => Generator<void>} */
  *#steps(display, passages, symbols) {
    for (const [element, animation] of this.#styled) {
      if (element.isConnected) continue;
      animation.cancel();
      this.#styled.delete(element);
    }
    // Spaced-out letters no longer join up into an icon.
    if (display.letter_spacing)
      for (const symbol of symbols) this.#style(symbol, { letterSpacing: "0px", wordSpacing: "0px" });
    // A list reads badly if the items that are only links keep their old size.
    const lists = new Set(
      passages
        .filter(({ isProse, kind }) => isProse && /^(item|cell|heading)$/.test(kind))
        .map(({ element }) => element.parentElement),
    );
    const text = passages.filter(
      ({ isProse, element }) =>
        isProse ||
        /^(p|h\d)$/.test(element.localName) ||
        (/^(li|td|th)$/.test(element.localName) && lists.has(element.parentElement)),
    );
    const todo = text.filter(({ element }) => !this.#styled.has(element));
    for (let start = 0; start < todo.length; start += AT_ONCE) {
      const styles = todo
        .slice(start, start + AT_ONCE)
        .map((passage) => ({ passage, style: styleFor(passage, display, this.#grownAbove(passage.element)) }));
      keepingPlace(passages, () => styles.forEach(({ passage, style }) => this.#style(passage.element, style)));
      yield;
    }
  }

  /** @param {HTMLElement} element */
  #grownAbove(element) {
    let outer = element.parentElement;
    while (outer && !this.#styled.has(outer)) outer = outer.parentElement;
    return outer ? parseFloat(getComputedStyle(outer).fontSize) : Infinity;
  }

  /** @type {(element: HTMLElement, style: Keyframe) => void} */
  #style(element, style) {
    if (!this.#styled.has(element)) this.#styled.set(element, element.animate([style, style], { fill: "both" }));
  }
}

/**
 * @param {Passage} passage
 * @param {Display} display
 * @param {number} grownAbove The size given to a block around this one, which it may have inherited.
 */
function styleFor(
  { element, kind },
  { font_size, line_height, letter_spacing, word_spacing, line_length },
  grownAbove,
) {
  const own = getComputedStyle(element);
  const size = parseFloat(own.fontSize);
  // Loose text in a wrapper: its style would spread to everything else in there, such as menus.
  if (element.querySelector("nav, main, section, header, footer, table, form")) return {};
  /** @type {Keyframe} */
  const style = {};
  if (font_size && size < grownAbove) style.fontSize = `${Math.max(size * font_size, font_size > 1 ? LEAST_PX : 0)}px`;
  const height = parseFloat(own.lineHeight) / size || 1.2;
  const least = kind === "heading" ? 0 : (line_height ?? 0);
  if (style.fontSize || height < least) style.lineHeight = String(Math.max(height, least));
  if (letter_spacing) style.letterSpacing = `${letter_spacing}em`;
  if (word_spacing) style.wordSpacing = `${word_spacing}em`;
  const plainBox = own.backgroundColor === "rgba(0, 0, 0, 0)" && !/center|right/.test(own.textAlign);
  if (line_length && plainBox && /^(paragraph|quotation|item)$/.test(kind)) {
    const width = `${line_length * (LETTER_EM + (letter_spacing ?? 0) + (word_spacing ?? 0) / 6)}em`;
    style.maxWidth = own.maxWidth === "none" ? width : `min(${own.maxWidth}, ${width})`;
  }
  if (own.textAlign === "justify" && line_height) style.textAlign = "start";
  return style;
}
