/** Reads the server's reply. It counts code points; everything here counts UTF-16 units. */
import { ServerError } from "./transport.js";

/**
 * @typedef {{ start: number, end: number }} Span
 * @typedef {Span & { run: number, sentence: number }} Place In the run's new text.
 * @typedef {Place & { old: Span, replacement: string, kind: string, proposer: string }} Edit
 * @typedef {{ meaning: string | null, translation: string | null, language: string, headword: string }} Meaning
 *   `language` is the translation's.
 * @typedef {Place & Meaning & { definition: string | null }} HardWord
 * @typedef {Place & Meaning & { term: string }} Note Its place is the end of its sentence.
 * @typedef {Place & { kind: "line" | "item" | "paragraph", colon: boolean, next: number }} Break
 *   `sentence` is the one before it and `next` the one after it, which is often the same.
 * @typedef {{ text: string, locked: boolean, role?: string }} SentRun
 * @typedef {object} Rewrite
 * @property {string[]} texts Each run's new text.
 * @property {(Span & { sound: boolean, approved: boolean })[]} sentences In the block's old text. One that is not sound
 *   is never shown. An approved one is an editor's, with its lines and lists.
 * @property {Edit[]} edits
 * @property {Break[]} breaks
 * @property {Place[]} standouts
 * @property {HardWord[]} hard
 * @property {Note[]} notes
 */

/** @type {Rewrite} */
export const UNCHANGED = { texts: [], sentences: [], edits: [], breaks: [], standouts: [], hard: [], notes: [] };
const LISTS = ["edits", "sentences", "layout", "standouts", "hard_words", "notes"];

/**
 * @param {SentRun[][]} sent Each block's runs.
 * @param {any} reply
 * @param {string} language The reader's first language.
 * @returns {Rewrite[]}
 */
export function readReply(sent, reply, language) {
  if (reply.blocks?.length !== sent.length || !Array.isArray(reply.edits)) throw new ServerError("not_plainly");
  return sent.map((runs, block) => {
    const mine = (/** @type {any[]} */ rows = []) => rows.filter((row) => row.block === block);
    const wire = Object.fromEntries(LISTS.map((name) => [name, mine(reply[name])]));
    const texts = reply.blocks[block].runs?.map((/** @type {SentRun} */ run) => run.text);
    return texts?.length === runs.length ? readBlock(runs, texts, wire, language) : UNCHANGED;
  });
}

/**
 * @param {SentRun[]} runs
 * @param {string[]} texts
 * @param {Record<string, any[]>} wire
 * @param {string} language
 * @returns {Rewrite}
 */
function readBlock(runs, texts, wire, language) {
  if ([...wire.edits, ...wire.layout].some(({ run }) => runs[run]?.locked !== false)) return UNCHANGED;
  const [old, fresh] = [new Offsets(runs.map((run) => run.text)), new Offsets(texts)];
  const spans = wire.sentences.map(({ start, end }) => ({ start: old.inBlock(start), end: old.inBlock(end) }));
  if (!spans.length) spans.push({ start: 0, end: old.text.length });

  const oldStarts = spans.map(({ start }) => start);
  const edits = wire.edits
    .map(({ replacement, kind, proposer, ...row }) => {
      const source = old.inRun(row);
      const sentence = lastUpTo(oldStarts, old.starts[row.run] + source.start);
      const span = fresh.inRun({ run: row.run, start: row.new_start, end: row.new_end });
      return { ...span, run: row.run, sentence, old: source, replacement, kind, proposer };
    })
    .sort((a, b) => a.run - b.run || a.old.start - b.old.start);
  if (runs.some(({ text }, run) => applyEdits(text, inRun(edits, run)) !== texts[run])) return UNCHANGED;

  const starts = oldStarts.map((start, index) => start + growth(edits.filter(({ sentence }) => sentence < index)));
  /** @type {(row: any) => Place} */
  const place = (row) => {
    const span = fresh.inRun(row);
    return { ...span, run: row.run, sentence: lastUpTo(starts, fresh.starts[row.run] + span.start) };
  };
  /** @type {(row: any) => Meaning} */
  const meaningOf = (row) => ({
    meaning: row.meaning ?? null,
    translation: row.translation ?? null,
    language,
    headword: row.headword || (row.term ?? row.text ?? "").toLowerCase(),
  });
  const placed = (/** @type {any[]} */ rows) => rows.filter((row) => runs[row.run] && row.start < row.end);
  const breaks = wire.layout.map((row) => {
    const { run, start, end } = place(row);
    const [sentence, next] = [start - 1, end].map((offset) => lastUpTo(starts, fresh.starts[run] + offset));
    return { run, start, end, sentence, next, kind: row.kind, colon: Boolean(row.colon) };
  });
  const swallowsWords = breaks.some(({ run, start, end }) => /[\p{L}\p{N}]/u.test(texts[run].slice(start, end)));
  return {
    texts,
    sentences: spans.map((span, index) => {
      const own = edits.filter(({ sentence }) => sentence === index);
      return { ...span, sound: keepsNumbers(old, span, own), approved: wire.sentences[index]?.skipped === "approved" };
    }),
    edits,
    breaks: swallowsWords ? [] : breaks,
    standouts: placed(wire.standouts).map(place),
    hard: placed(wire.hard_words).map((row) => ({ ...place(row), ...meaningOf(row), definition: row.definition })),
    notes: placed(wire.notes).flatMap((row) => {
      const after = placeAfter(runs, fresh, fresh.inBlock(row.after));
      return after ? [{ ...place(row), ...after, ...meaningOf(row), term: row.term }] : [];
    }),
  };
}

/**
 * Only an editor may write a number that the sentence did not have, or take one out.
 * @type {(old: Offsets, sentence: Span, edits: Edit[]) => boolean}
 */
function keepsNumbers(old, { start, end }, edits) {
  const numbers = (/** @type {Edit[]} */ made) => {
    const moved = made.map(({ run, old: span, replacement }) => {
      const shift = old.starts[run] - start;
      return { replacement, old: { start: Math.max(span.start + shift, 0), end: span.end + shift } };
    });
    return [...new Set(applyEdits(old.text.slice(start, end), moved).match(/\d+/g))].sort().join();
  };
  const reworded = edits.filter(({ kind }) => kind !== "omit");
  return numbers(reworded) === numbers(reworded.filter(isEditors));
}

/**
 * The first place at or after `offset` that is outside links and emphasis.
 * @type {(runs: SentRun[], fresh: Offsets, offset: number) => (Span & { run: number }) | null}
 */
function placeAfter(runs, { starts, texts }, offset) {
  const run = runs.findIndex(({ locked, role }, index) => {
    const end = starts[index] + texts[index].length;
    return !locked && (role && role !== "text" ? starts[index] < offset && offset < end : offset <= end);
  });
  const start = Math.max(offset - starts[run], 0);
  return run < 0 ? null : { run, start, end: start };
}

/**
 * @param {string} text
 * @param {Pick<Edit, "old" | "replacement">[]} edits In order.
 */
export function applyEdits(text, edits) {
  let result = "";
  let done = 0;
  for (const { old, replacement } of edits) {
    result += text.slice(done, old.start) + replacement;
    done = old.end;
  }
  return result + text.slice(done);
}

/** How much longer these edits make the text. @param {Edit[]} edits */
export const growth = (edits) =>
  edits.reduce((sum, { old, replacement }) => sum + replacement.length - (old.end - old.start), 0);
/** @type {<T extends { run: number }>(places: T[], run: number) => T[]} */
export const inRun = (places, run) => places.filter((place) => place.run === run);
/** @param {Edit} edit */
export const isEditors = ({ proposer }) => proposer === "site";

/** @type {(starts: number[], offset: number) => number} */
function lastUpTo(starts, offset) {
  const index = starts.findLastIndex((start) => start <= offset);
  return Math.max(index, 0);
}

/** Turns counts of code points into offsets, in a block's runs and in their joined text. */
export class Offsets {
  /** @param {string[]} texts */
  constructor(texts) {
    let length = 0;
    this.texts = texts;
    this.text = texts.join("");
    this.starts = texts.map((text) => (length += text.length) - text.length);
  }

  /** @param {number} points */
  inBlock(points) {
    return units(this.text, points);
  }

  /** @type {(row: Span & { run: number }) => Span} */
  inRun({ run, start, end }) {
    return { start: units(this.texts[run], start), end: units(this.texts[run], end) };
  }
}

/** @type {(text: string, points: number) => number} */
function units(text, points) {
  return /[\ud800-\udbff]/.test(text) ? [...text].slice(0, points).join("").length : Math.min(points, text.length);
}
