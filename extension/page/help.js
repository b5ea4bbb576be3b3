/** The ways to a card: a click on a marked word, or stepping through the marks with the keyboard. */
import { Card } from "./card.js";
import { isOnScreen, liveRange, onScreen, reveal } from "./geometry.js";
import { ReadingPlace } from "./place.js";

/** @import { Passage, Spot } from "./passage.js" */

const OUR_CONTROLS = /^plainly-(label|card|facts|control)$/;
const KEEPS_ITS_CLICK = "a[href], button, input, select, textarea";

export class Help {
  #card;
  #watcher;
  #marks;
  #isMarked;
  #place = new ReadingPlace();
  /** @type {Spot | undefined} */ #last;

  /**
   * @param {import("./watcher.js").Watcher} watcher
   * @param {import("./marks.js").Marks} marks
   * @param {(spot: Spot) => boolean} isMarked
   * @param {Omit<import("./card.js").CardActions, "step" | "closed">} actions
   */
  constructor(watcher, marks, isMarked, actions) {
    this.#watcher = watcher;
    this.#marks = marks;
    this.#isMarked = isMarked;
    this.#card = new Card({
      ...actions,
      step: (direction) => this.#step(direction),
      closed: (spot, hadFocus) => {
        this.#last = spot;
        marks.draw(this, []);
        if (hadFocus) this.#place.comeBack(spot.passage.element);
      },
    });
  }

  /** Open the card on the first selected mark, or where the reader left off, or on the first in sight. Whether there was one. */
  openFirst() {
    const spots = this.#spots();
    const selection = getSelection();
    const chosen = selection?.rangeCount && !selection.isCollapsed ? selection.getRangeAt(0) : null;
    const isChosen = (/** @type {Spot} */ spot) => {
      const { startContainer, endOffset } = spot.passage.locate(spot);
      return chosen?.intersectsNode(startContainer) && chosen.comparePoint(startContainer, endOffset) >= 0;
    };
    const isLast = (/** @type {Spot} */ spot) =>
      spot.passage === this.#last?.passage && order(spot, this.#last) === 0 && isOnScreen(rectOf(spot));
    const isAhead = (/** @type {Spot} */ spot) => rectOf(spot).top >= 0;
    const spot = spots.find(isChosen) ?? spots.find(isLast) ?? spots.find(isAhead) ?? spots.at(-1);
    if (spot) this.#go(spot);
    return Boolean(spot);
  }

  close() {
    this.#card.close();
    this.#place.clear();
  }

  /** @param {Passage} passage It was rewritten, or it has gone. */
  refresh(passage) {
    const { spot } = this.#card;
    if (spot?.passage !== passage) return;
    this.#marks.draw(this, [{ type: "current", place: passage.locate(spot) }]);
  }

  /** @param {Passage} passage */
  forget(passage) {
    if (this.#card.spot?.passage === passage) this.#card.close();
  }

  clicked = (/** @type {Event} */ event) => {
    const path = /** @type {Element[]} */ (event.composedPath().filter((target) => "localName" in target));
    if (path.some((element) => OUR_CONTROLS.test(element.localName))) return;
    const spot = this.#spotAt(/** @type {MouseEvent} */ (event), path);
    if (!spot) return this.#card.close();
    // A click that asks for help must not also tick a box, pick an answer or fold a section.
    event.preventDefault();
    event.stopPropagation();
    this.#open(spot);
  };

  pressed = (/** @type {Event} */ event) => {
    if (!this.#card.spot || /** @type {KeyboardEvent} */ (event).key !== "Escape") return;
    // The card closes first; a dialog under it stays open.
    event.preventDefault();
    event.stopPropagation();
    this.#card.close();
  };

  /** @type {(click: MouseEvent, path: Element[]) => Spot | undefined} */
  #spotAt({ clientX: x, clientY: y, view }, path) {
    if (path.some((element) => element.matches(KEEPS_ITS_CLICK))) return undefined;
    const spots = path.flatMap((element) => this.#watcher.passagesIn(element)).flatMap((passage) => passage.spots());
    if (path.some(({ localName }) => localName === "plainly-notes")) {
      const term = path.map((element) => element.getAttribute("data-term")).find(Boolean);
      return spots.find(({ text }) => text.trim().replace(/\s+/g, " ") === term);
    }
    const isHit = (/** @type {DOMRect} */ rect) =>
      x >= rect.left && x <= rect.right && y >= rect.top - 2 && y <= rect.bottom + 2;
    const spot = spots.findLast((each) => this.#isMarked(each) && [...rangeOf(each).getClientRects()].some(isHit));
    // A drag selects text. A double click selects a word too, but is still meant for the word.
    const selection = view?.getSelection();
    const isSelected = spot && selection?.isCollapsed === false && selection.containsNode(spot.passage.element, true);
    return isSelected && !this.#card.spot ? undefined : spot;
  }

  #spots() {
    const modal = document.querySelector("dialog:modal");
    const reachable = (/** @type {Passage} */ { element }) =>
      element.checkVisibility() && (!modal || modal.contains(element));
    return this.#watcher.passages
      .filter((passage) => passage.answered && reachable(passage))
      .flatMap((passage) => passage.spots());
  }

  /** @param {1 | -1} direction */
  #step(direction) {
    const now = this.#card.spot;
    const spots = direction > 0 ? this.#spots() : this.#spots().reverse();
    if (!now || !spots.length) return;
    const position = new Map(this.#watcher.passages.map((passage, index) => [passage, index]));
    const distance = (/** @type {Spot} */ spot) =>
      (position.get(spot.passage) ?? 0) - (position.get(now.passage) ?? 0) || order(spot, now);
    this.#go(spots.find((spot) => distance(spot) * direction > 0) ?? spots[0]);
  }

  /** @param {Spot} spot */
  #go(spot) {
    reveal(spot.passage.locate(spot));
    this.#open(spot);
  }

  /** @param {Spot} spot */
  #open(spot) {
    if (!this.#card.spot) this.#place.leave();
    this.#card.open(spot);
    this.refresh(spot.passage);
  }
}

/** Within a passage. By the old text first, which stays the same when it is rewritten. @type {(a: Spot, b: Spot) => number} */
function order(a, b) {
  const inRewrite = a.rewrite === b.rewrite ? a.start - b.start || b.end - a.end : 0;
  return a.run - b.run || a.old.start - b.old.start || inRewrite;
}

/** @param {Spot} spot */
function rectOf(spot) {
  return onScreen(rangeOf(spot).getBoundingClientRect(), spot.passage.element.ownerDocument);
}

/** @param {Spot} spot */
function rangeOf(spot) {
  return liveRange(spot.passage.locate(spot));
}
