/** Where things are on the screen. */

const GAP = 8;

/** @param {StaticRangeInit} place */
export function liveRange({ startContainer, startOffset, endContainer, endOffset }) {
  const range = /** @type {Document} */ (startContainer.ownerDocument).createRange();
  range.setStart(startContainer, Math.min(startOffset, startContainer.nodeValue?.length ?? 0));
  range.setEnd(endContainer, Math.min(endOffset, endContainer.nodeValue?.length ?? 0));
  return range;
}

/**
 * A rectangle in a same-origin frame, as this window sees it.
 * @param {DOMRect} rect
 * @param {Document | null} page
 */
export function onScreen({ x, y, width, height }, page) {
  for (let frame; page !== document && (frame = page?.defaultView?.frameElement); page = frame.ownerDocument) {
    const outer = frame.getBoundingClientRect();
    x += outer.x + frame.clientLeft;
    y += outer.y + frame.clientTop;
  }
  return new DOMRect(x, y, width, height);
}

/** @param {import("./passage.js").Passage} passage */
export function passageRect(passage) {
  return onScreen(liveRange(passage.extent()).getBoundingClientRect(), passage.element.ownerDocument);
}

/**
 * Where a panel goes so that all of it is in the window: under a word, over it, or else at its side.
 * @type {(word: DOMRect, panel: DOMRect) => { top: number, left: number }}
 */
export function besideOnScreen(word, { width, height }) {
  // The visual viewport leaves out the scroll bar.
  const [across, down] = [visualViewport?.scale === 1 ? visualViewport.width : innerWidth, innerHeight];
  const [above, below] = [word.top - 2 * GAP, down - word.bottom - 2 * GAP];
  const top = below >= height || below >= above ? word.bottom + GAP : word.top - GAP - height;
  const sides = Math.max(above, below) >= height ? [] : [word.right + GAP, word.left - GAP - width];
  const left = sides.find((side) => side >= GAP && side + width <= across - GAP) ?? word.left;
  /** @type {(position: number, limit: number) => number} */
  const within = (position, limit) => Math.max(GAP, Math.min(position, limit - GAP));
  return { top: within(top, down - height), left: within(left, across - width) };
}

/** @param {DOMRect} rect */
export function isOnScreen(rect) {
  return rect.height > 0 && rect.bottom > 0 && rect.top < innerHeight;
}

/** Scroll only if the text is out of sight. @param {StaticRangeInit} place */
export function reveal(place) {
  const range = liveRange(place);
  // Our own wrapper has no box to scroll to.
  const parent = place.startContainer.parentElement?.closest(":not(plainly-text)");
  const hidden = () => {
    const { top, bottom } = onScreen(range.getBoundingClientRect(), place.startContainer.ownerDocument);
    return top < 0 || bottom > innerHeight * 0.8 ? top - innerHeight / 3 : 0;
  };
  // The first call reaches into scrolling boxes and frames; the second deals with a paragraph taller than the screen.
  parent?.scrollIntoView({ block: hidden() ? "center" : "nearest", behavior: "instant" });
  if (hidden()) scrollBy({ top: hidden(), behavior: "instant" });
}

/**
 * Change the page while the first line on screen stays where it is. Browsers do this themselves, but pages can turn
 * it off and a change of width suspends it.
 * @param {import("./passage.js").Passage[]} passages
 * @param {() => void} change
 */
export function keepingPlace(passages, change) {
  const top = (/** @type {Element} */ element) => element.getBoundingClientRect().top;
  const inView = (/** @type {Element} */ element) => top(element) >= 0 && top(element) < innerHeight;
  const flows = (/** @type {HTMLElement | null} */ element) => {
    while (element && !/fixed|sticky/.test(getComputedStyle(element).position)) element = element.parentElement;
    return !element;
  };
  const anchor = scrollY
    ? passages.find(
        ({ near, element }) =>
          near !== false &&
          element.ownerDocument === document &&
          element.offsetHeight &&
          inView(element) &&
          flows(element),
      )?.element
    : undefined;
  const before = anchor ? top(anchor) : 0;
  change();
  const shift = anchor ? top(anchor) - before : 0;
  if (Math.abs(shift) >= 1) scrollBy({ top: shift, behavior: "instant" });
}
