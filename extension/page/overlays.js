/** The off-white background and the reading ruler. Both lie over the page and let clicks through. */
import { element } from "./dom.js";
import { liveRange, onScreen } from "./geometry.js";

/** Further than this many lines from any text, the ruler just follows the pointer. */
const SNAP_LINES = 2;

export class Overlays {
  /** Multiplying turns white into the colour and leaves dark text and dark pages readable. */
  tint = element("div", { class: "tint", hidden: "" });
  /** It frames one whole line, so that its edges fall between lines. */
  ruler = element("div", { class: "ruler", hidden: "" });
  #point = { page: document, x: innerWidth / 2, y: innerHeight * 0.35 };

  /** @param {import("./index.js").Display} display */
  show({ background, ruler }) {
    this.tint.hidden = !background;
    this.tint.style.backgroundColor = background ?? "";
    this.ruler.hidden = !ruler;
    this.settle();
  }

  /** The ruler follows the pointer and the focus. With neither, the page scrolls under it. @param {Event} event */
  follow = (event) => {
    if (this.ruler.hidden) return;
    const target = /** @type {Element} */ (event.target);
    if (!target.getBoundingClientRect || /^plainly-(label|card|control)$/.test(target.localName)) return;
    if (!("clientX" in event)) return this.moveTo(target.getClientRects()[0], target.ownerDocument);
    const { clientX: x, clientY: y } = /** @type {MouseEvent} */ (event);
    this.#point = { page: target.ownerDocument, x, y };
    this.settle();
  };

  /** To the first line of a rectangle. @type {(rect: DOMRect | undefined, page: Document) => void} */
  moveTo(rect, page) {
    if (!rect) return;
    this.#point = { page, x: rect.left + 1, y: rect.top + Math.min(rect.height, 24) / 2 };
    this.settle();
  }

  /** Call when the text may have moved. */
  settle = () => {
    if (this.ruler.hidden) return;
    const { page, x, y } = this.#point;
    const { top, height } = onScreen(lineAt(page, x, y) ?? new DOMRect(x, y), page);
    this.ruler.style.top = `${top + height / 2}px`;
    if (height) this.ruler.style.height = `${height}px`;
  };
}

/** @type {(page: Document, x: number, y: number) => DOMRect | undefined} */
function lineAt(page, x, y) {
  const { offsetNode: node, offset = 0 } = page.caretPositionFromPoint(x, y) ?? {};
  if (node?.nodeType !== Node.TEXT_NODE || !node.parentElement) return undefined;
  const place = {
    startContainer: node,
    startOffset: Math.max(offset - 1, 0),
    endContainer: node,
    endOffset: offset + 1,
  };
  const distance = (/** @type {DOMRect} */ { top, height }) => Math.abs(top + height / 2 - y);
  const [letter] = [...liveRange(place).getClientRects()].sort((a, b) => distance(a) - distance(b));
  if (!letter) return undefined;
  const height = Math.max(parseFloat(getComputedStyle(node.parentElement).lineHeight) || 0, letter.height);
  if (distance(letter) > SNAP_LINES * height) return undefined;
  return new DOMRect(x, letter.top - (height - letter.height) / 2, 0, height);
}
