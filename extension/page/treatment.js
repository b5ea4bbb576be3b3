/** Applies the table of elements to a page, as the server's formats/elements.py does to HTML. */
import table from "./elements.js";

/** @typedef {"paragraph" | "item" | "cell" | "heading" | "label" | "quotation"} Kind */

/** @type {Kind[]} */
export const KINDS = ["paragraph", "item", "cell", "heading", "label", "quotation"];
const ANY_ROW = table.rows.map((row) => row.selector).join();
const PATTERNS = Object.fromEntries(
  Object.entries(table.patterns).map(([name, { any }]) => [name, new RegExp(any.join("|"), "i")]),
);

/** @param {keyof typeof table.patterns} pattern @param {string | null} text */
export function says(pattern, text) {
  return PATTERNS[pattern].test((text ?? "").replace(/\s+/g, " ").trim());
}

/** @param {Document} page */
function answersHeadingIn(page) {
  const headings = [...page.querySelectorAll(table.patterns.answersHeading.selector)];
  return headings.find((heading) => says("answersHeading", heading.textContent));
}

/** Good for one walk over one document. */
export class Treatments {
  #answersHeading;
  #inDeclaration = false;
  #page;

  /** @param {Document} page */
  constructor(page) {
    this.#page = page;
    this.#answersHeading = answersHeadingIn(page);
  }

  /** False once the page has begun or ceased to show the reader's answers. */
  isCurrent() {
    return this.#answersHeading === answersHeadingIn(this.#page);
  }

  /** The effects of the element's rows, in the table's order. @param {Element} element */
  effectsOf(element) {
    if (!element.matches(ANY_ROW)) return [];
    const rows = table.rows.filter(({ selector, when }) => element.matches(selector) && this.#holds(when, element));
    return rows.map((row) => row.effect);
  }

  /**
   * A finished block's true kind, or null if it must not be read. Call it for each block, in order.
   * @param {Kind} kind
   * @param {string} text
   * @param {Node} first Its first text node.
   * @returns {Kind | null}
   */
  kindOf(kind, text, first) {
    const declared = kind !== "heading" && (says("declaration", text) || (kind === "label" && says("ownLabel", text)));
    const listed = this.#inDeclaration && kind === "item";
    this.#inDeclaration = listed || (declared && /(:|\bthat)\s*$/.test(text));
    if (kind !== "heading" && kind !== "label" && this.isAmongAnswers(first) && !says("toTheReader", text)) return null;
    return declared || listed ? "quotation" : kind;
  }

  /** @param {string | undefined} condition @param {Element} element */
  #holds(condition, element) {
    if (condition === "among answers") return this.isAmongAnswers(element);
    if (!condition) return true;
    const links = [...element.querySelectorAll(table.patterns.changeLink.selector)];
    return links.some((link) => says("changeLink", link.textContent));
  }

  /** @param {Node} node @returns {boolean} */
  isAmongAnswers(node) {
    if (!this.#answersHeading) return false;
    const { host } = /** @type {ShadowRoot} */ (node.getRootNode());
    if (host) return this.isAmongAnswers(host);
    return Boolean(this.#answersHeading.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING);
  }
}
