/** The places in a passage where the reader can get help. */
import { growth, inRun, isEditors } from "./rewrite.js";

/**
 * @import { Passage } from "./passage.js"
 * @import { Edit, HardWord, Place, Rewrite, Span } from "./rewrite.js"
 * @typedef {object} Subject
 * @property {Passage} passage
 * @property {Rewrite} rewrite The one that it comes from. A card can outlast it.
 * @property {"changed" | "hard" | "omitted"} type
 * @property {string} text The words as simplified.
 * @property {string} original The page's own words there. For a word inside a replacement, all that was replaced.
 * @property {Span} old Where those are in the run's old text.
 * @property {Edit} [edit]
 * @property {boolean} byEditor
 * @typedef {Place & Subject & Partial<Omit<HardWord, keyof Place>>} Spot A change has a meaning when its new words
 *   are themselves hard.
 */

const WORD = /[\p{L}\p{N}'’-]/u;
const LONGEST_WORD = 40;

/** @type {(passage: Passage) => Spot[]} */
export function spotsOf(passage) {
  const { rewrite, runs } = passage;
  const edits = rewrite.edits.filter((edit) => edit.kind !== "omit" || edit.replacement);
  /** @type {(place: Place, old: Span) => Omit<Spot, "type" | "byEditor">} */
  const spot = ({ run, start, end, sentence }, old) => {
    const [text, original] = [rewrite.texts[run].slice(start, end), runs[run].text.slice(old.start, old.end)];
    return { passage, rewrite, run, start, end, sentence, old, text, original };
  };
  /** @type {(edit: Edit, word: HardWord) => boolean} */
  const isAllOf = (edit, word) =>
    edit.run === word.run &&
    edit.start <= word.start &&
    word.end <= edit.end &&
    edit.replacement.trim().length === word.end - word.start;
  /** @type {Spot[]} */
  const changes = edits.map((edit) => ({
    ...rewrite.hard.find((word) => isAllOf(edit, word)),
    ...spot(edit, edit.old),
    type: edit.kind === "omit" ? "omitted" : "changed",
    byEditor: isEditors(edit),
    edit,
  }));
  /** @type {Spot[]} */
  const words = rewrite.hard
    .filter((word) => !edits.some((edit) => isAllOf(edit, word)))
    .map((word) => ({ ...word, ...spot(word, oldSpan(word, rewrite.edits)), type: "hard", byEditor: false }));
  return [...changes, ...words].sort((a, b) => a.run - b.run || a.start - b.start || b.end - a.end);
}

/** @type {(place: Place, edits: Edit[]) => Span} */
function oldSpan({ run, start, end }, edits) {
  const own = inRun(edits, run);
  const [first, last] = [start, end - 1].map((at) => own.find((edit) => edit.start <= at && at < edit.end));
  return {
    start: first?.old.start ?? start - growth(own.filter((edit) => edit.end <= start)),
    end: last?.old.end ?? end - growth(own.filter((edit) => edit.start < end)),
  };
}

/** @type {(text: string, span: Span) => Span} */
export function wholeWords(text, { start, end }) {
  let to = Math.min(end, text.length);
  let from = Math.min(start, to);
  const inWord = (/** @type {number} */ at) => WORD.test(text[at] ?? "");
  while (from < to && /\s/.test(text[from])) from++;
  while (from < to && /\s/.test(text[to - 1])) to--;
  const wordless = !WORD.test(text.slice(from, to));
  if (!wordless) while (/[\s.,;:]/.test(text[from])) from++;
  if (wordless && !inWord(from - 1) && !inWord(to)) {
    if (text.slice(to).trim()) while (to < text.length && !inWord(to)) to++;
    else while (from > 0 && !inWord(from - 1)) from--;
  }
  const [least, most] = [from - LONGEST_WORD, to + LONGEST_WORD];
  if (wordless || inWord(from)) while (from > least && inWord(from - 1)) from--;
  if (wordless || inWord(to - 1)) while (to < most && inWord(to)) to++;
  return { start: from, end: to };
}
