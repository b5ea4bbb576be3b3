/** The small label that says what has been done to the page, and holds its controls. */
import { button, element, island, setText } from "./dom.js";
import { LABEL, SMALL_WINDOW } from "./panels.js";

/**
 * @typedef {"original" | "resume" | "cancel" | "help" | "facts" | "bringBack" | "read" | "close"} Action
 * @typedef {object} Extras
 * @property {number} omitted
 * @property {boolean} helps
 * @property {boolean | null} reading Null when reading aloud is not offered.
 * @property {string} notice The answer to something that the reader has just asked for.
 * @property {boolean | null} folded Whether the reader hid the label on an earlier page.
 * @typedef {import("./index.js").Status & Extras} LabelView
 */

export class Label {
  #message = element("p", { role: "status" });
  #progress = element("progress", { "aria-label": "Progress" });
  #fold = button("Hide", () => this.#toggle(), { class: "fold" });
  #panel = element("section", { class: "panel", "aria-label": "Plainly", hidden: "" });
  #buttons;
  #host;
  #atEnd = false;
  #onFold;
  /** The reader's choice on this page. @type {boolean | null} */ #chosen = null;
  /** A failure or a notice opens the label for as long as it lasts. */ #hasNews = false;
  /** @type {LabelView | null} */ #view = null;

  /**
   * @param {Record<Action, () => void>} actions
   * @param {Node[]} overlays
   * @param {(folded: boolean) => void} [onFold]
   */
  constructor(actions, overlays, onFold) {
    this.#onFold = onFold;
    this.#buttons = {
      original: button("Show original", actions.original),
      resume: button("", actions.resume),
      help: button("Word help", actions.help),
      facts: button("Key facts", actions.facts),
      bringBack: button("Bring all back", actions.bringBack),
      read: button("", actions.read),
      // Last, so that the others do not move as it comes and goes.
      cancel: button("Stop", actions.cancel),
      close: button("Close", actions.close),
    };
    this.#panel.append(
      this.#message,
      this.#progress,
      element("div", { class: "actions" }, ...Object.values(this.#buttons), this.#fold),
    );
    this.#host = island("plainly-label", LABEL, ...overlays, this.#panel);
  }

  /**
   * @param {LabelView} view
   * @param {boolean} visible
   */
  show(view, visible) {
    const { state, changed, omitted, sentTo, notice } = view;
    // Outside the body, which frameworks treat as their own.
    if (!this.#host.isConnected) document.documentElement.append(this.#host);
    this.#panel.hidden = !visible;
    if (newsIn(view) !== newsIn(this.#view)) this.#hasNews = Boolean(newsIn(view));
    this.#view = view;
    const focused = this.#host.shadowRoot?.activeElement;
    const busy = state === "working" || state === "waiting";
    const idle = state === "original" || state === "stopped" || state === "failed";
    const where = sentTo && state !== "original" ? `The text is sent to ${sentTo}.` : "";
    setText(this.#message, [notice, view.message, where].filter(Boolean).join(" "));
    this.#progress.hidden = !busy;
    this.#progress.value = view.progress;
    const { original, resume, cancel, help, facts, bringBack, read, close } = this.#buttons;
    original.hidden = !changed;
    resume.hidden = !idle;
    setText(resume, state === "failed" ? "Try again" : state === "stopped" ? "Go on" : "Simplify");
    cancel.hidden = !busy;
    help.hidden = !view.helps;
    facts.hidden = idle;
    facts.ariaExpanded = String(view.keyFacts);
    bringBack.hidden = !omitted;
    read.hidden = view.reading === null;
    setText(read, view.reading ? "Stop reading" : "Read aloud");
    close.hidden = busy || changed > 0;
    this.fit();
    if (focused?.hasAttribute("hidden")) this.focus();
  }

  focus() {
    const { original, resume, close } = this.#buttons;
    const folded = this.#panel.classList.contains("small");
    ([resume, original, close].find((each) => !each.hidden && !folded) ?? this.#fold).focus();
  }

  /** Move to the other corner rather than cover what has the focus. @param {Event} event */
  dodge = (event) => {
    const target = /** @type {Element} */ (event.target);
    if (target === this.#host || target.ownerDocument !== document || target.localName === "plainly-card") return;
    requestAnimationFrame(() => {
      const [theirs, ours] = [target.getBoundingClientRect(), this.#panel.getBoundingClientRect()];
      const covers = theirs.right > ours.left && theirs.bottom > ours.top && theirs.top < ours.bottom;
      if (covers && theirs.height < innerHeight / 2) this.#panel.classList.toggle("top");
    });
  };

  /** The last lines of a page cannot be scrolled out from under the label, so the label moves. */
  uncoverEnd = () => {
    const atEnd = scrollY > 0 && scrollY + innerHeight >= (document.scrollingElement?.scrollHeight ?? 0) - 2;
    if (atEnd !== this.#atEnd) this.#panel.classList.toggle("top", atEnd);
    this.#atEnd = atEnd;
  };

  remove() {
    this.#host.remove();
  }

  /** In a small or zoomed window the label would cover the text, so it starts folded. */
  fit = () => {
    const view = this.#view;
    if (!view) return;
    const folded = !this.#hasNews && (this.#chosen ?? (view.folded || matchMedia(SMALL_WINDOW).matches));
    const hadFocus = this.#panel.matches(":focus-within");
    this.#panel.classList.toggle("small", folded);
    setText(this.#fold, folded ? inBrief(view) : "Hide");
    this.#fold.ariaExpanded = String(!folded);
    if (folded && hadFocus) this.#fold.focus();
  };

  #toggle() {
    this.#chosen = !this.#panel.classList.contains("small");
    this.#hasNews = false;
    this.fit();
    this.#onFold?.(this.#chosen);
  }
}

/** @param {LabelView | null} view */
function newsIn(view) {
  return view?.notice || (view?.state === "failed" ? view.state : "");
}

/** @param {LabelView} view */
function inBrief({ state, wording, sentTo }) {
  const unchanged = state === "working" || state === "waiting" ? "Plainly is working…" : "Plainly";
  const done = wording === "editor" ? "Editors’ easier wording" : "Simplified by Plainly";
  return (wording && wording !== "notes" ? done : unchanged) + (sentTo ? ` (text sent to ${sentTo})` : "");
}
