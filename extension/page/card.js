/** Help with one changed, hard or left-out piece of text. */
import { button, element, island, setText } from "./dom.js";
import { besideOnScreen, liveRange, onScreen } from "./geometry.js";
import { inLanguage } from "./notes.js";
import { CARD } from "./panels.js";
import { onePressAtATime } from "./press.js";
import { entryFor, subjectOf } from "./subject.js";

/**
 * @import { Preferences } from "./index.js"
 * @import { Passage, Spot } from "./passage.js"
 * @import { Entry, Subject } from "./subject.js"
 * @typedef {object} CardActions
 * @property {(word: string, sentence: string, signal: AbortSignal) => Promise<Entry[]>} lookUp One for each use.
 * @property {() => Preferences} preferences
 * @property {(text: string) => Promise<unknown>} say
 * @property {(error: unknown) => string} explain
 * @property {(spot: Spot) => void} toggleSentence
 * @property {(passage: Passage) => void} easier
 * @property {(direction: 1 | -1) => void} step
 * @property {(spot: Spot, hadFocus: boolean) => void} closed
 * @property {((word: string, known: boolean) => void) | undefined} onWord
 */

const MOST_SUBSTITUTES = 3;

export class Card {
  /** @type {Spot | null} */ spot = null;
  #actions;
  #title = element("h2", { id: "title", "aria-live": "polite" });
  #facts = element("dl", { id: "facts", "aria-live": "polite" });
  #buttons = element("div", { class: "actions" });
  #note = element("p", { role: "status" });
  #panel = element("div", {
    class: "panel",
    role: "dialog",
    popover: "manual",
    tabindex: "-1",
    "aria-labelledby": "title",
    "aria-describedby": "facts",
  });
  #host = island("plainly-card", CARD, this.#panel);
  #lookUp = new AbortController();
  #frame = 0;

  /** @param {CardActions} actions */
  constructor(actions) {
    this.#actions = actions;
    const steps = [button("Previous word", () => actions.step(-1)), button("Next word", () => actions.step(1))];
    const close = button("Close", () => this.close());
    // The card may open or move under the pointer, between the two halves of a double click.
    onePressAtATime(this.#buttons);
    this.#panel.append(
      element("header", {}, this.#title, close),
      this.#facts,
      this.#buttons,
      this.#note,
      element("div", { class: "actions steps" }, ...steps),
    );
  }

  /** @param {Spot} spot */
  open(spot) {
    // Everything outside a modal dialog is inert, so the card has to go inside it.
    const dialog = spot.passage.element.closest("dialog[open], [aria-modal=true]");
    const parent = dialog?.ownerDocument === document ? dialog : document.documentElement;
    const stepping = this.#host.parentNode === parent && this.#panel.querySelector(".steps :focus");
    if (this.#host.parentNode !== parent) parent.append(this.#host);
    this.spot = spot;
    this.#space();
    this.#fill(spot);
    this.#panel.togglePopover(true);
    this.#panel.scrollTop = 0;
    cancelAnimationFrame(this.#frame);
    this.#follow();
    if (!stepping) this.#panel.focus({ preventScroll: true });
  }

  close() {
    const { spot } = this;
    if (!spot) return;
    const hadFocus = this.#panel.matches(":focus-within");
    this.spot = null;
    this.#lookUp.abort();
    cancelAnimationFrame(this.#frame);
    this.#host.remove();
    this.#actions.closed(spot, hadFocus);
  }

  #space() {
    const { font_size, line_height, letter_spacing, word_spacing } = this.#actions.preferences().display;
    this.#panel.style.setProperty("--size", String(Math.max(font_size ?? 1, 1)));
    Object.assign(this.#panel.style, {
      lineHeight: Math.max(line_height ?? 0, 1.5),
      letterSpacing: `${letter_spacing ?? 0}em`,
      wordSpacing: `${word_spacing ?? 0}em`,
    });
  }

  /** What the page's reply held shows at once. The rest is added when the server has looked the word up. @param {Spot} spot */
  #fill(spot) {
    const subject = subjectOf(spot);
    setText(this.#title, subject.title);
    setText(this.#note, "");
    this.#describe(subject);
    this.#buttons.replaceChildren(...this.#wordButtons(subject), ...this.#sentenceButtons(spot));
    this.#lookUp.abort();
    if (!subject.word) return;
    const { signal } = (this.#lookUp = new AbortController());
    this.#actions.lookUp(subject.word, subject.sentence, signal).then(
      (entries) => {
        if (signal.aborted) return;
        subject.entry = entryFor(subject, entries);
        this.#describe(subject);
      },
      (error) => signal.aborted || subject.entry.definition || this.#fail(error),
    );
  }

  /** @param {Subject} subject */
  #describe({ word, entry, originalWords, originalSentence }) {
    const { definition, translation, example, substitutes = [], syllables = [] } = entry;
    const easier = substitutes.slice(0, MOST_SUBSTITUTES).join(", ");
    const language = this.#ofProfile("first_language");
    /** @type {[string, string | Node | null | undefined | false][]} */
    const facts = [
      ["Meaning", definition],
      ["In your language", translation && typeof language === "string" && inLanguage(translation, language)],
      ["Easier words", `${easier}.` !== definition?.toLowerCase() && easier],
      ["Example", example],
      ["Original words", originalWords],
      ["Original sentence", originalSentence],
      ["Syllables", syllables.length > 1 && !word.includes(" ") && syllables.join(" · ")],
    ];
    const rows = facts.flatMap(([name, value]) =>
      value ? [element("div", {}, element("dt", {}, name), element("dd", {}, value))] : [],
    );
    // Rows that are already there stay, so that a screen reader does not say them twice.
    const shown = [...this.#facts.children];
    const same = (/** @type {Element} */ row) => shown.find((old) => old.isEqualNode(row));
    for (const old of shown) if (!rows.some((row) => same(row) === old)) old.remove();
    rows.forEach((row, index) => same(row) ?? this.#facts.insertBefore(row, this.#facts.children[index] ?? null));
  }

  /** Each is about the word in the title, and names it. @param {Subject} subject */
  #wordButtons(subject) {
    const { word, spoken } = subject;
    const say = () => this.#actions.say(spoken).catch((error) => this.#fail(error));
    const buttons = [button(word ? `Say “${word}”` : "Say the sentence", say)];
    const { onWord } = this.#actions;
    if (!word || !onWord) return buttons;
    /** @type {(text: string, known: boolean, confirmation: string) => HTMLElement} */
    const saving = (text, known, confirmation) =>
      button(text, (event) => {
        // The page can reach this button, but must not be able to edit the reader's lists.
        if (!event.isTrusted) return;
        onWord((subject.entry.headword || word).toLowerCase(), known);
        setText(this.#note, confirmation);
      });
    return [
      ...buttons,
      saving(`I know “${word}”`, true, `Saved. Plainly will not change or explain “${word}”.`),
      saving(`“${word}” is hard for me`, false, `Saved. Plainly will treat “${word}” as a hard word.`),
    ];
  }

  /** @param {Spot} spot */
  #sentenceButtons(spot) {
    const { passage, type, edit, byEditor, sentence } = spot;
    const buttons = [];
    if (edit) {
      const [back, again] =
        type === "omitted" ? ["Bring it back", "Leave it out"] : ["Put the original back", "Simplify it again"];
      const toggle = () => {
        this.#actions.toggleSentence(spot);
        this.#fill(spot);
        /** @type {HTMLElement} */ (this.#buttons.querySelector(".toggle")).focus();
      };
      buttons.push(button(passage.putBack.has(sentence) ? again : back, toggle, { class: "toggle" }));
    }
    if (!byEditor && type !== "omitted" && !this.#ofProfile("mark_only")) {
      const easier = () => {
        this.close();
        this.#actions.easier(passage);
      };
      buttons.push(button("Make this easier still", easier));
    }
    return buttons;
  }

  /** @param {string} setting */
  #ofProfile(setting) {
    const { profile } = this.#actions.preferences();
    return typeof profile === "string" ? undefined : profile[setting];
  }

  /** @param {unknown} error */
  #fail(error) {
    setText(this.#note, this.#actions.explain(error));
  }

  /** Every frame, because a word moves with any of its scrolling boxes, frames and animations. */
  #follow = () => {
    if (!this.spot) return;
    const { passage } = this.spot;
    if (!this.#host.isConnected || !passage.element.checkVisibility()) return this.close();
    const word = onScreen(liveRange(passage.locate(this.spot)).getBoundingClientRect(), passage.element.ownerDocument);
    const { top, left } = besideOnScreen(word, this.#panel.getBoundingClientRect());
    Object.assign(this.#panel.style, { top: `${top}px`, left: `${left}px` });
    this.#frame = requestAnimationFrame(this.#follow);
  };
}
