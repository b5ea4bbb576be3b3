// The draft is a plain text box, so typing, undo and screen readers work as ever. Its marks are on a copy behind it.

import { make, part } from "./dom.js";

/** @typedef {import("./server.js").Span & { kind: string }} Painted */

export const box = /** @type {HTMLTextAreaElement} */ (part("text"));

/** @type {Painted[]} */
let painted = [];
let paintedText = "";

/** @param {Painted[]} spans */
export function paint(spans) {
  [painted, paintedText] = [spans, box.value];
  const edges = new Set([0, paintedText.length, ...spans.flatMap(({ start, end }) => [start, end])]);
  const cuts = [...edges].sort((a, b) => a - b);
  const waiting = spans.toSorted((a, b) => b.start - a.start);
  /** @type {Painted[]} */
  let open = [];
  const pieces = cuts.map((cut, index) => {
    while (waiting.at(-1)?.start === cut) open.push(...waiting.splice(-1));
    const gaps = open.filter(({ start, end }) => start === end).map(({ kind }) => `${kind}-gap`);
    open = open.filter(({ end }) => end > cut);
    const words = paintedText.slice(cut, cuts[index + 1]);
    const kinds = [...gaps, ...open.map(({ kind }) => kind)].map((kind) => `is-${kind}`);
    return kinds.length ? make("span", kinds.join(" "), words) : words;
  });
  // A last line that is empty takes room in the box, and so must in its copy.
  part("marks").replaceChildren(...pieces, "\n");
}

/** Until the next review comes, the marks move with their words. */
export function followTyping() {
  const [old, now] = [paintedText, box.value];
  const shortest = Math.min(old.length, now.length);
  let [same, tail] = [0, 0];
  while (same < shortest && old[same] === now[same]) same++;
  while (tail < shortest - same && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const [past, growth] = [old.length - tail, now.length - old.length];
  const untouched = (/** @type {number} */ at) => at <= same || at >= past;
  const moved = (/** @type {number} */ at) => (at <= same ? at : at + growth);
  const kept = painted.filter(({ start, end }) => untouched(start) && untouched(end));
  paint(kept.map(({ start, end, kind }) => ({ start: moved(start), end: moved(end), kind })));
}

/** @param {import("./server.js").Replacement} replacement */
export function write({ start, end, text }) {
  box.focus({ preventScroll: true });
  box.setSelectionRange(start, end);
  // Deprecated, but the only edit that the browser's Undo knows of.
  if (!document.execCommand(text ? "insertText" : "delete", false, text)) {
    box.setRangeText(text, start, end, "end");
    box.dispatchEvent(new InputEvent("input"));
  }
}

export function revealCurrent() {
  part("marks").querySelector(".is-current")?.scrollIntoView({ block: "nearest" });
}
