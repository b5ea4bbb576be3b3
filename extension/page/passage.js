/** One block of the page, and what Plainly has made of it. */
import { breakElement } from "./layout.js";
import { notesElement } from "./notes.js";
import { applyEdits, growth, inRun, isEditors, Offsets, UNCHANGED } from "./rewrite.js";
import { spotsOf, wholeWords } from "./spots.js";
import { Strand } from "./strand.js";
import { originalText } from "./writes.js";

/**
 * @import { Block } from "./collect.js"
 * @import { Break, Edit, Note, Place, Rewrite, Span } from "./rewrite.js"
 * @import { Cut } from "./strand.js"
 * @typedef {import("./spots.js").Spot} Spot
 * @typedef {{ node: Text | null, text: string, pause?: boolean }} Piece `pause` marks a new line or item of ours.
 */

export class Passage {
  /** @type {Rewrite} */ rewrite = UNCHANGED;
  /** Whether `rewrite` is the answer for the reader's present settings. */ answered = false;
  /** Whether it is on or near the screen. Null until the browser has said. @type {boolean | null} */ near = null;
  /** Text that keeps changing is not sent before this time. */ settlesAt = 0;
  /** The part that the reader selected, when they asked for only that. @type {Span | null} */ selected = null;
  /** Sentences that the reader has put back. @type {Set<number>} */ putBack = new Set();
  // The parts of the rewrite that are on the page now.
  /** @type {Edit[]} */ applied = [];
  /** @type {Break[]} */ breaks = [];
  /** @type {Note[]} */ notes = [];

  /** @param {Block} block */
  constructor({ element, kind, lang, wraps, runs }) {
    this.element = element;
    this.kind = kind;
    this.lang = lang;
    this.runs = runs;
    this.strands = runs.map((run) => new Strand(run));
    this.key = keyOf({ kind, lang, runs });
    this.source = new Offsets(runs.map((run) => run.text));
    this.words = this.source.text.match(/\S+/g)?.length ?? 0;
    const free = runs.some((run) => !run.locked && /\p{L}{2}/u.test(run.text));
    this.isProse = wraps && free && this.words >= (kind === "item" || /[.?!]\s*$/.test(this.source.text) ? 2 : 3);
  }

  /** False once the page has changed, removed or opened for editing any of its words. */
  isIntact() {
    const same = this.strands.every((strand) => strand.isIntact());
    return same && !this.element.isContentEditable && Boolean(this.element.ownerDocument.defaultView);
  }

  /** Whether its runs are still the page's own text. */
  isCurrent() {
    return this.runs.every(({ node, text, live }) => !node || live || originalText(node) === text) && this.isIntact();
  }

  /** Whether the page has written over something that we changed. */
  wasOverwritten() {
    return this.strands.some((strand) => strand.isChanged() && !strand.isIntact());
  }

  /** @param {(note: Note) => boolean} admits Whether this is the place for a note. */
  render(admits) {
    const { edits, breaks, notes } = this.rewrite;
    this.applied = edits.filter(({ sentence }) => this.#shows(sentence));
    this.breaks = breaks.filter((each) => this.#showsBreak(each));
    this.notes = notes.filter((note) => this.#shows(note.sentence) && admits(note));
    const flow = { lineIsOpen: false };
    this.runs.forEach(({ node, text, locked }, run) => {
      if (locked) return void (flow.lineIsOpen = node !== null);
      const shown = applyEdits(text, inRun(this.applied, run));
      this.strands[run].show(shown, this.#cuts(run, shown, flow));
    });
  }

  revert() {
    [this.applied, this.breaks, this.notes] = [[], [], []];
    this.strands.forEach((strand, run) => this.runs[run].locked || strand.revert());
  }

  /** In reading order; a change comes before the hard words inside it. @returns {Spot[]} */
  spots() {
    return spotsOf(this).filter(({ sentence, type, text, original }) => {
      const isNewWord = type === "hard" && text !== original;
      return this.#isWanted(sentence) && !(isNewWord && this.putBack.has(sentence));
    });
  }

  /**
   * Where a spot is now, grown to whole words so that a new full stop or a dropped word has something to mark.
   * @param {Spot} spot
   * @returns {StaticRangeInit}
   */
  locate(spot) {
    const strand = this.strands[spot.run];
    const isCurrent = spot.rewrite === this.rewrite && this.#shows(spot.sentence);
    const span = isCurrent ? this.#moved(spot) : this.#whereOriginalIs(spot);
    return strand.locate(spot.type === "changed" ? wholeWords(strand.text, span) : span) ?? this.#beside(spot.run);
  }

  /** The amounts, deadlines and small words that the reader asked to stand out. @returns {StaticRangeInit[]} */
  standouts() {
    return this.rewrite.standouts
      .filter(({ sentence }) => this.#shows(sentence))
      .map((place) => (this.runs[place.run].live ? { ...place, start: 0, end: Infinity } : place))
      .flatMap((place) => this.strands[place.run].locate(this.#moved(place)) ?? []);
  }

  /** Its words as they are on screen, without bullets and notes. @returns {Piece[]} */
  pieces() {
    return this.strands.flatMap(
      /** @returns {Piece[]} */ ({ stretches, cuts, text }) => {
        if (!stretches.length) return text ? [{ node: null, text }] : [];
        return stretches.flatMap(({ node }, index) => [
          { node, text: node.data },
          ...(cuts[index] ? [{ node: null, text: "\n", pause: true }] : []),
        ]);
      },
    );
  }

  /** From its first word to its last. @returns {StaticRangeInit} */
  extent() {
    const nodes = this.strands.flatMap(({ stretches }) => stretches.map(({ node }) => node));
    const last = nodes[nodes.length - 1];
    return { startContainer: nodes[0], startOffset: 0, endContainer: last, endOffset: last.length };
  }

  /**
   * Where a span of the original text is now.
   * @param {Span} span
   * @returns {StaticRangeInit[]}
   */
  placesOf({ start, end }) {
    return this.strands.flatMap((strand, run) => {
      const [at, { length }] = [this.source.starts[run], this.runs[run].text];
      if (end < at || at + length < start) return [];
      const old = { start: Math.max(start - at, 0), end: Math.min(end - at, length) };
      const span = this.#whereOriginalIs({ run, old });
      return (span.start < span.end && strand.locate(span)) || [];
    });
  }

  /** @param {number} sentence */
  originalSentence(sentence) {
    const { start, end } = this.rewrite.sentences[sentence];
    const pieces = this.runs.map(({ node, text, live }, run) => {
      const [from, to] = [start, end].map((offset) => Math.max(offset - this.source.starts[run], 0));
      return live && node && from === 0 && to >= text.length ? node.data : text.slice(from, to);
    });
    return pieces.join("").replace(/\s+/g, " ").trim();
  }

  /** The sentence as simplified. @param {number} sentence */
  shownSentence(sentence) {
    const { texts, edits, sentences } = this.rewrite;
    const start = sentences[sentence].start + growth(edits.filter((edit) => edit.sentence < sentence));
    const end = sentences[sentence].end + growth(edits.filter((edit) => edit.sentence <= sentence));
    return texts.join("").slice(start, end).replace(/\s+/g, " ").trim();
  }

  /** @param {Range} range The reader's selection. */
  select(range) {
    const touched = this.strands.flatMap(({ stretches }, run) =>
      stretches.some(({ node }) => range.intersectsNode(node)) ? [run] : [],
    );
    if (!touched.length) return;
    const [first, last] = [touched[0], touched[touched.length - 1]];
    // Offsets into text that we have already changed do not fit the original.
    const isExact = (/** @type {number} */ run, /** @type {Node} */ node) =>
      node === this.runs[run].node && !this.strands[run].isChanged();
    const { starts } = this.source;
    const start = starts[first] + (isExact(first, range.startContainer) ? range.startOffset : 0);
    const end = starts[last] + (isExact(last, range.endContainer) ? range.endOffset : this.runs[last].text.length);
    this.selected = {
      start: Math.min(start, this.selected?.start ?? start),
      end: Math.max(end, this.selected?.end ?? 0),
    };
  }

  /** Who made the changes that are on the page. */
  authors() {
    const { sentences } = this.rewrite;
    const byEditor = [
      ...this.applied.map(isEditors),
      ...this.breaks.map(({ sentence, next }) => sentences[sentence].approved || sentences[next].approved),
    ];
    return { editor: byEditor.includes(true), automatic: byEditor.includes(false) };
  }

  /**
   * @param {number} run
   * @param {string} text
   * @param {{ lineIsOpen: boolean }} flow How the block stands so far. It is kept up to date.
   * @returns {Cut[]}
   */
  #cuts(run, text, flow) {
    const notes = Map.groupBy(inRun(this.notes, run), (note) => this.#moved(note).start);
    const wanted = [
      ...[...notes].map(([start, listed]) => ({ start, end: start, notes: listed, kind: null, colon: false })),
      ...inRun(this.breaks, run).map((each) => ({ ...each, ...this.#moved(each), notes: [] })),
    ].sort((a, b) => a.start - b.start);
    let done = 0;
    const cuts = wanted.map(({ kind, colon, notes, ...span }) => {
      const start = Math.max(span.start, done);
      flow.lineIsOpen ||= /\S/.test(text.slice(done, start));
      const element = kind
        ? breakElement(this.element, kind, flow)
        : notesElement(this.element.ownerDocument, notes, flow);
      flow.lineIsOpen = false;
      done = Math.max(span.end, start);
      while (/\s/.test(text[done] ?? "")) done++;
      return { start, end: done, colon, element };
    });
    flow.lineIsOpen ||= /\S/.test(text.slice(done));
    return cuts;
  }

  /** A place in the new text, now that earlier sentences may be showing their original. @type {(place: Place) => Span} */
  #moved({ run, sentence, start, end }) {
    const shift = growth(this.#leftOut(run).filter((edit) => edit.sentence <= sentence));
    return { start: start - shift, end: end - shift };
  }

  /** @type {(spot: { run: number, old: Span }) => Span} */
  #whereOriginalIs({ run, old: { start, end } }) {
    const edits = inRun(this.applied, run);
    return {
      start: Math.max(start + growth(edits.filter(({ old }) => old.start < start && old.end <= start)), 0),
      end: Math.max(end + growth(edits.filter(({ old }) => old.start === start || old.start < end)), 0),
    };
  }

  /** An empty place has nothing to point at, so its neighbour stands in. @param {number} run */
  #beside(run) {
    const neighbours = [this.strands[run + 1], this.strands[run - 1]];
    return neighbours.map((strand) => strand?.locate({ start: 0, end: 0 })).find(Boolean) ?? this.extent();
  }

  /** @param {number} run */
  #leftOut(run) {
    return inRun(this.rewrite.edits, run).filter(({ sentence }) => !this.#shows(sentence));
  }

  /** A list's end stays while its list does, or the next sentence would join the last item. @param {Break} each */
  #showsBreak({ run, start, end, kind, sentence, next }) {
    const gone = this.#leftOut(run).some((edit) => edit.start < end && start < edit.end);
    return !gone && (this.#shows(next) || (kind !== "item" && this.#shows(sentence)));
  }

  /** @param {number} sentence */
  #shows(sentence) {
    return this.#isWanted(sentence) && !this.putBack.has(sentence);
  }

  /** @param {number} sentence */
  #isWanted(sentence) {
    const { start, end, sound } = this.rewrite.sentences[sentence];
    return sound && (!this.selected || (start < this.selected.end && this.selected.start < end));
  }
}

/**
 * Blocks with the same key get the same rewrite. Live values are left out, so a countdown costs one request.
 * @param {Pick<Block, "kind" | "lang" | "runs">} block
 */
export function keyOf({ kind, lang, runs }) {
  return JSON.stringify([kind, lang, runs.map((run) => (run.live ? 0 : [run.text, run.locked, run.role]))]);
}
