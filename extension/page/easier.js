/** "Make this easier still": which paragraph the reader means, and what to tell them. */
import { isOnScreen, passageRect } from "./geometry.js";

/**
 * @import { Passage } from "./passage.js"
 * @typedef {{ changed: boolean, preparing: number | null }} Outcome `preparing` is how much of the large model has come.
 */

export const TRYING = "Making the yellow paragraph easier. This can take a little while.";
export const WHICH = "Click the paragraph first. Then ask again.";

/** @param {Outcome} outcome */
export function inWords({ changed, preparing }) {
  if (preparing !== null) {
    return `Plainly is still downloading what it needs for this (${Math.floor(preparing * 100)}% done). Try again in a few minutes.`;
  }
  return changed
    ? "That paragraph has new wording."
    : "Plainly could not make that paragraph easier and keep its meaning.";
}

/**
 * The paragraph in sight that is selected, or was last pointed at, or has the caret, or else comes first.
 * @type {(passages: Passage[], pointed: EventTarget[]) => Passage | undefined}
 */
export function meantAmong(passages, pointed) {
  const inSight = passages.filter((passage) => passage.isProse && isOnScreen(passageRect(passage)));
  const selection = getSelection();
  const anchor = selection?.anchorNode ?? null;
  const selected = inSight.findLast(({ element }) => element.contains(anchor));
  const clicked = inSight.findLast(({ element }) => pointed.includes(element));
  const first = inSight.find(({ kind }) => kind !== "heading");
  return (selection?.isCollapsed ? (clicked ?? selected) : (selected ?? clicked)) ?? first;
}
