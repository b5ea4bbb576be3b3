// What stands beside the draft: its figures, and all that is known of one sentence.

import { fill, make, part } from "./dom.js";

/**
 * @typedef {import("./server.js").Change} Change
 * @typedef {import("./server.js").Doubt} Doubt
 * @typedef {Change & { doubts: Doubt[] | undefined }} Checked Its doubts are undefined until the check has answered.
 */

/** @type {Record<string, string[]>} */
const NAMES = {
  long_sentence: ["long sentence", "long sentences"],
  passive: ["passive", "passives"],
  hard_word: ["hard word", "hard words"],
  style: ["style fault", "style faults"],
};
/** @type {Record<string, string>} */
const CERTAINTIES = { sure: "Sure", probable: "Probably", possible: "Possibly" };

/** @param {Checked} change */
export function isDoubted({ source, rewrite, lost, doubts }) {
  return !source || !rewrite || lost.length > 0 || Boolean(doubts?.length);
}

/**
 * @param {Checked[]} changes
 * @param {boolean} hasOriginal
 */
function meaning(changes, hasOriginal) {
  if (!hasOriginal) return "Meaning: no original to check against yet.";
  if (!changes.length) return "Meaning: nothing has changed.";
  const all = changes.length === 1 ? "1 change" : `${changes.length} changes`;
  const doubted = changes.filter(isDoubted).length;
  if (changes.some(({ doubts }) => !doubts)) return `Meaning: checking ${all}.`;
  return doubted ? `Meaning: look at ${doubted} of ${all}.` : `Meaning: no problem found in ${all}.`;
}

/**
 * @param {import("./server.js").Review} review
 * @param {Checked[]} changes
 */
export function showFigures({ before, after, marks }, changes) {
  const was = before && before.grade !== after.grade ? `, was ${before.grade.toFixed(1)}` : "";
  const words = make("span", "desk-hint", ` (lower is easier; ${after.words} words)`);
  const grade = ["Reading grade ", make("strong", "", after.grade.toFixed(1)), was, words];
  fill(part("grade"), ...(after.words ? grade : ["There is no English prose to grade."]));
  const counts = Object.entries(NAMES).map(([kind, [one, many]]) => {
    const count = marks.filter((mark) => mark.kind === kind).length;
    return make("li", "", make("span", `is-${kind}`, `${count} ${count === 1 ? one : many}`));
  });
  fill(part("counts"), ...counts);
  fill(part("meaning"), meaning(changes, before !== null));
  part("meaning").classList.toggle("desk-warning", changes.some(isDoubted));
}

/**
 * @param {Checked} change
 * @param {number} number Its place among the draft's changes.
 */
function changeShown(change, number) {
  const { source, rewrite, lost, doubts } = change;
  let verdict = isDoubted(change) ? "The meaning may have changed." : "The check found no change of meaning.";
  if (!doubts) verdict = "Checking the meaning.";
  if (!source) verdict = "This is new, so there is nothing to check it against.";
  if (!rewrite) verdict = "Something was left out here.";
  const reasons = (doubts ?? []).map(({ message, certainty = "" }) => {
    return make("li", "", message, certainty && make("span", "desk-hint", ` (${CERTAINTIES[certainty]})`));
  });
  const button = make("button", "", source ? "Put back the original" : "Take it out");
  button.dataset.change = String(number);
  return make(
    "div",
    `desk-change ${isDoubted(change) ? "desk-doubted" : ""}`,
    make("p", "desk-verdict", verdict),
    make("ul", "", ...lost.map((message) => make("li", "", message)), ...reasons),
    source && make("p", "desk-original", make("span", "desk-hint", "Original: "), source),
    button,
  );
}

/**
 * @param {string} title
 * @param {import("./server.js").Mark[]} marks
 * @param {[number, Checked][]} changes
 */
export function showSentence(title, marks, changes) {
  fill(part("title"), title);
  fill(part("changes"), ...changes.map(([number, change]) => changeShown(change, number)));
  const findings = [...new Set(marks.map(({ message }) => message))].map((message) => {
    const alike = marks.filter((mark) => mark.message === message);
    const named = alike.map(({ kind, text }) => make("b", `is-${kind}`, kind === "long_sentence" ? "Long" : text));
    return make("li", "", ...named.flatMap((name) => [", ", name]).slice(1), `: ${message}`);
  });
  fill(part("findings"), ...findings);
}

/** @param {import("./server.js").Suggested | string} found A string says why there is none. */
export function showSuggestion(found) {
  const offered = typeof found !== "string" && found.suggestion ? found : null;
  part("take").hidden = !offered;
  if (!offered?.suggestion) {
    const none = "Plainly has no suggestion that is both easier and safe.";
    return fill(part("suggestion"), make("p", "desk-hint", typeof found === "string" ? found : none));
  }
  const reasons = offered.reasons.map((reason) => make("li", "", reason));
  fill(
    part("suggestion"),
    make("p", "desk-hint", "Plainly suggests:"),
    make("p", "desk-wording", offered.suggestion.text.trimEnd()),
    make("details", "desk-hint", make("summary", "", "Why"), make("ul", "", ...reasons)),
  );
}

/** @param {string[]} names The parts to read out. */
export function announce(names, opening = "") {
  const lines = names.flatMap((name) => {
    const inner = [...part(name).querySelectorAll("p, li:not(details *)")];
    return (inner.length ? inner : [part(name)]).map((line) => line.textContent?.replace(/(?<=\w)$/, "."));
  });
  part("status").replaceChildren([opening, ...lines].filter(Boolean).join(" "));
}

/**
 * @param {unknown} error Null when all is well again.
 * @param {() => void} [retry]
 */
export function showProblem(error, retry) {
  if (!(error instanceof Error)) return part("problem").replaceChildren();
  const button = make("button", "", "Try again");
  if (retry) button.addEventListener("click", retry);
  part("problem").replaceChildren(make("p", "", error.message), retry ? button : "");
}
