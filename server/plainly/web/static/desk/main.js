// The writing desk: the draft is reviewed after each pause in typing, and the panel follows the caret.

import { copy } from "./copying.js";
import { fill, part } from "./dom.js";
import { keep, kept } from "./keeping.js";
import { announce, isDoubted, showFigures, showProblem, showSentence, showSuggestion } from "./panel.js";
import * as server from "./server.js";
import { box, followTyping, paint, revealCurrent, write } from "./sheet.js";

/** @typedef {import("./server.js").Span} Span */

const PAUSE_MS = 500;
const SHORTEST_ORIGINAL = 20;
const FORMATTED = /<(?:a|b|strong|em|h[1-6]|li|table)[\s>]/i;

const desk = /** @type {HTMLElement} */ (document.getElementById("desk"));
const profile = /** @type {HTMLSelectElement} */ (part("profile"));
const file = /** @type {HTMLInputElement} */ (part("file"));

/** @type {string | null} What the meaning check compares the draft with. */
let original = null;
/** @type {import("./server.js").Review | null} Null while the draft is ahead of it. */
let review = null;
/** @type {Span | undefined} */
let current;
/** @type {import("./server.js").Replacement | null} */
let suggestion = null;
/** @type {Map<string, import("./server.js").Doubt[]>} */
const verdicts = new Map();
let wasEmpty = true;
let [reviewing, suggesting] = [new AbortController(), new AbortController()];

/** @param {import("./server.js").Change} change */
const keyOf = ({ source, rewrite }) => JSON.stringify([source, rewrite]);

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** A passage that was only added, left out or given other marks has nothing for the check to compare. */
function changes() {
  return (review?.changes ?? []).map((change) => {
    const comparable = change.source && change.rewrite && change.source !== change.rewrite;
    return { ...change, doubts: comparable ? verdicts.get(keyOf(change)) : [] };
  });
}

/**
 * What was left out belongs to the sentence after it, or else to the last.
 * @param {Span} span
 * @param {Span} sentence
 */
function isIn(span, sentence) {
  const start = Math.min(span.start, (review?.sentences.at(-1)?.end ?? Infinity) - 1);
  return start < sentence.end && sentence.start < Math.max(span.end, start + 1);
}

function show() {
  if (!review) return;
  const [checked, here] = [changes(), current ?? { start: -2, end: -2 }];
  const doubtedWords = checked.flatMap(({ start, end, doubts = [] }) => {
    const written = box.value.slice(start, end);
    const once = doubts.filter(({ words }) => words && written.split(words).length === 2);
    const spans = once.map(({ words }) => ({ start: start + written.indexOf(words), length: words.length }));
    return spans.map((span) => ({ start: span.start, end: span.start + span.length, kind: "doubted-words" }));
  });
  const changed = checked.map((change) => ({ ...change, kind: isDoubted(change) ? "doubted" : "changed" }));
  paint([...review.marks, ...changed, ...doubtedWords, ...(current ? [{ ...current, kind: "current" }] : [])]);
  showFigures(review, checked);
  showSentence(
    current ? `Sentence ${review.sentences.indexOf(current) + 1} of ${review.sentences.length}` : "No sentence",
    review.marks.filter((mark) => isIn(mark, here)),
    [...checked.entries()].filter(([, change]) => isIn(change, here)),
  );
}

/** @param {number} wait */
async function reviewDraft(wait = 0) {
  reviewing.abort();
  suggesting.abort();
  const { signal } = (reviewing = new AbortController());
  const draft = { text: box.value, original, profile: profile.value };
  [review, suggestion, wasEmpty] = [null, null, !draft.text.trim()];
  keep(draft);
  followTyping();
  fill(part("copied"));
  part("export").hidden = true;
  desk.classList.toggle("desk-empty", wasEmpty);
  desk.classList.toggle("desk-stale", !wasEmpty);
  if (wasEmpty) return showProblem(null);
  await pause(wait);
  try {
    const found = await server.review(draft, signal);
    if (signal.aborted) return;
    review = found;
    showProblem(null);
    desk.classList.remove("desk-stale");
    void followCaret();
    for (const change of changes().filter(({ doubts }) => !doubts)) {
      verdicts.set(keyOf(change), await server.check(change, signal));
      show();
    }
    announce(["grade", "meaning", ...(changes().length ? ["changes"] : ["counts"])]);
  } catch (error) {
    if (!signal.aborted) showProblem(error, () => void reviewDraft());
  }
}

/** @param {boolean} aloud */
async function followCaret(aloud = false) {
  if (!review) return;
  const sentence = review.sentences.find(({ end }) => box.selectionStart <= end) ?? review.sentences.at(-1);
  if (sentence === current && !aloud) return;
  suggesting.abort();
  const { signal } = (suggesting = new AbortController());
  [current, suggestion] = [sentence, null];
  show();
  showSuggestion(sentence ? "Looking for a suggestion." : "");
  if (!sentence) return;
  const words = box.value.slice(sentence.start, sentence.end);
  if (aloud) announce(["changes", "findings"], `${part("title").textContent}: ${words}`);
  await pause(aloud ? 0 : PAUSE_MS / 2);
  try {
    const found = await server.suggest(box.value, sentence, profile.value, signal);
    if (signal.aborted) return;
    suggestion = found.suggestion;
    showSuggestion(found);
    if (aloud) announce(["suggestion"]);
  } catch (error) {
    if (!signal.aborted && error instanceof Error) showSuggestion(error.message);
  }
}

/** @param {1 | -1} step */
function goToMarked(step) {
  if (!review) return;
  const { sentences, marks } = review;
  const wanted = [...marks, ...changes().filter(isDoubted)];
  const at = current ? sentences.indexOf(current) : 0;
  const inTurn = sentences.map((_, index) => sentences.at((at + step * (index + 1)) % sentences.length));
  const found = inTurn.find((sentence) => sentence && wanted.some((span) => isIn(span, sentence)));
  if (!found) return announce([], "No sentence is marked.");
  box.setSelectionRange(found.start, found.start);
  void followCaret(true);
  revealCurrent();
}

/** @param {import("./server.js").Replacement | null | undefined} replacement */
function apply(replacement) {
  if (!review || !replacement) return;
  const caret = current?.start ?? replacement.start;
  original ??= box.value;
  write(replacement);
  box.setSelectionRange(caret, caret);
}

/** @param {string} text */
function begin(text) {
  box.value = text;
  original = box.value || null;
  verdicts.clear();
  box.focus({ preventScroll: true });
  box.setSelectionRange(0, 0);
  void reviewDraft();
}

function mayDiscard() {
  return !box.value.trim() || box.value === original || confirm("Discard this draft and your changes to it?");
}

/** @param {File | undefined} chosen */
async function openFile(chosen) {
  file.value = "";
  if (!chosen) return;
  announce([], "Opening the file.");
  desk.classList.add("desk-opening");
  try {
    const text = await server.open(chosen);
    if (mayDiscard()) begin(text);
  } catch (error) {
    showProblem(error);
  }
  desk.classList.remove("desk-opening");
}

/**
 * Formatted text keeps its links, lists and emphasis, as Markdown.
 * @param {ClipboardEvent} event
 */
async function paste(event) {
  const [html, plain] = ["text/html", "text/plain"].map((type) => event.clipboardData?.getData(type) ?? "");
  if (!FORMATTED.test(html)) return;
  event.preventDefault();
  const text = await server.open(new File(["\ufeff", html], "pasted.html")).catch(() => plain);
  if (!box.value.trim()) begin(text);
  else write({ start: box.selectionStart, end: box.selectionEnd, text });
}

/** @param {Event} event */
function typed(event) {
  const how = event instanceof InputEvent ? event.inputType : "";
  if (!wasEmpty || how.startsWith("history")) return void reviewDraft(PAUSE_MS);
  // A text that arrives whole is the original. One that is typed has none yet.
  original = box.value.length >= SHORTEST_ORIGINAL ? box.value : null;
  if (original && how === "insertFromPaste") box.setSelectionRange(0, 0);
  void reviewDraft(original ? 0 : PAUSE_MS);
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  if (event.key === "F8") goToMarked(event.shiftKey ? -1 : 1);
  else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) apply(suggestion);
  else return;
  event.preventDefault();
}

/** @param {DragEvent} event */
function drag(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.remove("dragging");
  if (event.type === "drop") void openFile(event.dataTransfer.files[0]);
}

/** @param {"html" | "markdown"} format */
function copyAs(format) {
  const unchecked = original !== null && (!review || changes().some(({ doubts }) => !doubts));
  let caution = changes().some(isDoubted) ? " The meaning check has doubts about some of it." : "";
  if (unchecked) caution = " The meaning check has not finished.";
  copy(box.value, format, caution).catch(showProblem);
}

/** @type {Record<string, (event: Event) => void>} */
const BUTTONS = {
  open: () => file.click(),
  clear: () => mayDiscard() && begin(""),
  previous: () => goToMarked(-1),
  next: () => goToMarked(1),
  take: () => apply(suggestion),
  changes: ({ target }) => apply(review?.changes[Number(/** @type {HTMLElement} */ (target).dataset.change)]?.put_back),
  own() {
    original ??= box.value;
    box.focus({ preventScroll: true });
    if (review && current) box.setSelectionRange(current.start, current.end);
    revealCurrent();
  },
  settle() {
    original = box.value;
    void reviewDraft();
  },
  "copy-html": () => copyAs("html"),
  "copy-markdown": () => copyAs("markdown"),
};

for (const [name, press] of Object.entries(BUTTONS)) part(name).addEventListener("click", press);
box.addEventListener("input", typed);
box.addEventListener("paste", (event) => void paste(event));
document.addEventListener("selectionchange", () => void followCaret());
profile.addEventListener("change", () => void reviewDraft());
file.addEventListener("change", () => void openFile(file.files?.[0]));
desk.addEventListener("keydown", shortcut);
desk.addEventListener("dragover", drag);
desk.addEventListener("drop", drag);

const earlier = kept();
if (earlier) [box.value, original, profile.value] = [earlier.text, earlier.original, earlier.profile];
profile.value ||= "plain";
box.setSelectionRange(0, 0);
desk.hidden = false;
void reviewDraft();
