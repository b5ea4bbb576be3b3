/** The meanings that show under a sentence. They lie in a shadow root, so they are never part of the page's text. */
import { adoptStyles, element } from "./dom.js";
import { NOTES } from "./styles.js";

/**
 * @import { Passage } from "./passage.js"
 * @import { Note } from "./rewrite.js"
 */

const RIGHT_TO_LEFT = /^(ar|fa|he|ps|ur)\b/i;

/** @type {(text: string, language: string) => HTMLElement} */
export function inLanguage(text, language) {
  return element("bdi", { lang: language, dir: RIGHT_TO_LEFT.test(language) ? "rtl" : "ltr" }, text);
}

/** @type {(page: Document, notes: Note[], where: { lineIsOpen: boolean }) => HTMLElement} */
export function notesElement(page, notes, { lineIsOpen }) {
  const lines = notes.map(({ term, meaning, translation, language }) => {
    const translated = translation ? [" · ", inLanguage(translation, language)] : [];
    return element("p", { "data-term": term }, element("b", {}, term), `: ${meaning}`, ...translated);
  });
  const host = page.createElement("plainly-notes");
  const root = host.attachShadow({ mode: "open" });
  adoptStyles(root, NOTES);
  root.append(element("div", { role: "note", "aria-label": "Word help from Plainly", lang: "en" }, ...lines));
  // A selection passes over the notes, and would otherwise lose the line's end with them.
  const made = page.createElement("plainly-break");
  made.setAttribute("kind", "notes");
  made.append(...(lineIsOpen ? [page.createElement("br")] : []), host);
  return made;
}

/** Sees that a term has one note on a page, and none once the reader knows it. */
export class Notebook {
  /** The passage that last showed each meaning. @type {Map<string, Passage>} */ #holders = new Map();
  /** @type {Set<unknown>} */ #known = new Set();

  /** @param {string[]} words */
  know(words) {
    this.#known = new Set(words.map((word) => word.toLowerCase()));
  }

  /** @type {(passage: Passage, note: Note) => boolean} */
  admits(passage, { term, headword, meaning }) {
    if (!meaning || this.#known.has(headword.toLowerCase()) || this.#known.has(term.toLowerCase())) return false;
    const key = `${headword}\n${meaning}`;
    const holder = this.#holders.get(key) ?? passage;
    const showing = holder.notes.some((note) => note.headword === headword) && holder.element.checkVisibility();
    if (holder !== passage && showing) return false;
    this.#holders.set(key, passage);
    return true;
  }
}
