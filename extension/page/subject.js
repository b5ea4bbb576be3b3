/** What a card is about: the word or the sentence at a spot, as it is on screen now. */

/**
 * What is known of one use of a word, as in /v1/words.
 * @typedef {object} Entry
 * @property {string | null} [definition]
 * @property {string | null} [translation]
 * @property {string | null} [example]
 * @property {string} [headword]
 * @property {string[]} [substitutes]
 * @property {string[]} [syllables]
 */

/**
 * @typedef {object} Subject
 * @property {string} title
 * @property {string} word Empty when the card is about a whole sentence.
 * @property {string} sentence
 * @property {string} spoken
 * @property {string} originalWords Empty when they are on screen.
 * @property {string} originalSentence Empty when it is on screen.
 * @property {Entry} entry
 */

const MOST_WORDS_IN_A_TERM = 4;

/** @type {(spot: import("./passage.js").Spot) => Subject} */
export function subjectOf(spot) {
  const { passage, type, edit, byEditor, definition, translation, headword } = spot;
  const [text, original] = [tidy(spot.text), tidy(spot.original)];
  const isPutBack = passage.putBack.has(spot.sentence);
  const isWord = !edit || (/^(word|phrase|verb|abbreviation)$/.test(edit.kind) && isTerm(original) && isTerm(text));
  const showsOriginal = Boolean(edit) && isPutBack;
  const word = isWord ? (showsOriginal ? original : text) : "";
  const source = passage.originalSentence(spot.sentence);
  const sentence = isPutBack || type === "omitted" ? source : passage.shownSentence(spot.sentence);
  const change = byEditor ? "The site’s editors changed this sentence" : "This sentence was changed";
  const whole = isPutBack ? "This is the original sentence" : type === "omitted" ? "A sentence was left out" : change;
  return {
    title: word || whole,
    word,
    sentence,
    spoken: word || sentence,
    originalWords: edit && word && !isPutBack ? original : "",
    originalSentence: !isPutBack && (edit || text !== original) ? source : "",
    entry: word && !showsOriginal ? { definition, translation, headword } : {},
  };
}

/**
 * The page's reply saw more of the page than the look-up did, so its sense stands, and no other sense is mixed in.
 * @type {(subject: Subject, entries: Entry[]) => Entry}
 */
export function entryFor({ entry }, entries) {
  const { syllables } = entries[0] ?? {};
  const sense = entry.definition ?? entries[0]?.definition;
  const inDoubt = !entry.definition && entries.some(({ definition }) => definition !== sense);
  const found = inDoubt ? undefined : entries.find(({ definition }) => definition === sense);
  return { ...entry, ...found, syllables };
}

/** @param {string} text */
const tidy = (text) => text.replace(/\s+/g, " ").replace(/^[ ,;:.]+|[ ,;:.]+$/g, "");
/** @param {string} text */
const isTerm = (text) => /\p{L}/u.test(text) && text.split(" ").length <= MOST_WORDS_IN_A_TERM;
