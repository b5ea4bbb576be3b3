/** The reader's place in the page, which the keyboard and a screen reader go on from once a card has closed. */
import { isOnScreen } from "./geometry.js";

export class ReadingPlace {
  /** The link or field that the reader left. @type {HTMLElement | null} */ #left = null;
  #release = () => {};

  /** Call before the focus moves to a card. */
  leave() {
    let focused = /** @type {HTMLElement | null} */ (document.activeElement);
    if (focused?.localName.startsWith("plainly-")) focused = null;
    while (focused?.shadowRoot?.activeElement) focused = /** @type {HTMLElement} */ (focused.shadowRoot.activeElement);
    this.#left = focused && (focused.tabIndex >= 0 || focused.isContentEditable) ? focused : null;
  }

  /** Back to what the reader left if it is still in sight, and otherwise to the text of the last card. @param {HTMLElement} text */
  comeBack(text) {
    this.clear();
    const target = this.#left && isOnScreen(this.#left.getBoundingClientRect()) ? this.#left : text;
    if (target.tabIndex < 0 && !target.hasAttribute("tabindex") && !target.isContentEditable) {
      const listening = new AbortController();
      this.#release = () => {
        listening.abort();
        target.removeAttribute("tabindex");
      };
      target.tabIndex = -1;
      // Going to another window is a blur too, but the focus stays.
      const blurred = () => target.ownerDocument.activeElement === target || this.clear();
      target.addEventListener("blur", blurred, { signal: listening.signal });
    }
    target.focus({ preventScroll: true });
  }

  /** Leaves the page's markup as it was. */
  clear() {
    this.#release();
    this.#release = () => {};
  }
}
