/** Puts the state of a page into words. */

/**
 * @typedef {object} Tally
 * @property {number} changed Blocks that differ from the original.
 * @property {import("./index.js").Status["wording"]} wording
 * @property {number} omitted Sentences left out.
 * @property {boolean} helps Whether any word has a card.
 * @property {boolean} unsent Whether there is text that the reader has not come to yet.
 */

const NOTICES = {
  automatic: "Simplified automatically. The original is the official text.",
  editor: "The easier words come from this site’s editors. The original is the official text.",
  mixed: "Part is by this site’s editors, and part is simplified automatically. The original is the official text.",
  notes: "This is the original text. Plainly has added the meanings of some words.",
};

/**
 * @param {import("./passage.js").Passage[]} passages
 * @returns {Tally}
 */
export function tally(passages) {
  const gaps = passages.map(
    ({ applied }) => new Set(applied.filter(({ kind }) => kind === "omit").map(({ sentence }) => sentence)),
  );
  const changed = passages.filter(({ applied, breaks, notes }) => applied.length || breaks.length || notes.length);
  const authors = changed.map((passage) => passage.authors());
  const [editor, automatic] = [authors.some(({ editor }) => editor), authors.some(({ automatic }) => automatic)];
  return {
    changed: changed.length,
    wording: editor ? (automatic ? "mixed" : "editor") : automatic ? "automatic" : changed.length ? "notes" : null,
    omitted: gaps.reduce((sum, sentences) => sum + sentences.size, 0),
    helps: passages.some(({ rewrite }) => rewrite.edits.length || rewrite.hard.length),
    unsent: passages.some(({ isProse, answered }) => isProse && !answered),
  };
}

/**
 * @param {import("./index.js").State} state
 * @param {Tally} found
 * @param {string} problem
 */
export function summarise(state, { wording, omitted, helps, unsent }, problem) {
  if (state === "off" || state === "refused") return problem;
  if (state === "original") return "This is the original text.";
  const gaps = omitted === 1 ? "1 sentence is left out, at […]." : `${omitted} sentences are left out, at […].`;
  // The same words while it works and when it is done, so that scrolling does not make a screen reader talk.
  const notice = wording ? `${NOTICES[wording]} ${omitted ? gaps : ""}` : "";
  if (problem) return `${problem} ${notice}`.trim();
  if (state === "stopped") return `Stopped. ${notice}`.trim();
  if (notice) return notice.trim();
  if (helps) return "This is the original text. Choose a marked word to get help.";
  if (state === "working") return "Simplifying…";
  return unsent ? "Plainly has found nothing to change so far." : "Plainly found nothing to change here.";
}
