/** The "What you need to know" box: a few of the page's own sentences, simplified, each with a way to its place. */
import { button, element, island, setText } from "./dom.js";
import { reveal } from "./geometry.js";
import { Marks } from "./marks.js";
import { blockOf } from "./queue.js";
import { FACTS } from "./styles.js";

/**
 * @import { Display } from "./index.js"
 * @import { Passage } from "./passage.js"
 * @typedef {{ label?: string, text: string, block: number, start: number, end: number }} Fact
 * @typedef {object} Source
 * @property {() => Passage[]} passages
 * @property {(blocks: object[], signal: AbortSignal) => Promise<{ key_facts: Fact[] }>} ask
 * @property {() => Display} display
 * @property {(error: unknown) => string} explain
 * @property {() => void} toggled
 */

const LOOKING = "Looking through the page…";
const NOT_ALL = "This may not be everything. Read the rest too.";
const NOTHING = "Plainly found no amounts, dates or things to do here. Read the whole text.";
const GONE = "That sentence is no longer on the page.";
const MAIN = "main, [role=main]";

export class KeyFacts {
  #source;
  #list = element("ul", { class: "facts" });
  #status = element("p", { role: "status" });
  #again = button("Try again", () => this.#retry(), { hidden: "" });
  #box = element("section", { "aria-labelledby": "title", tabindex: "-1" });
  #host = island("plainly-facts", FACTS, this.#box);
  #marks = new Marks();
  #asking = new AbortController();
  /** @type {Element | null} */ #opener = null;
  /** The sentence that the reader went to. @type {{ passage: Passage, span: import("./rewrite.js").Span } | null} */
  #found = null;

  /** @param {Source} source */
  constructor(source) {
    this.#source = source;
    const close = button("Close", () => this.close());
    const header = element("header", {}, element("h2", { id: "title" }, "What you need to know"), close);
    this.#box.append(header, this.#list, this.#status, this.#again);
  }

  get isOpen() {
    return this.#host.isConnected;
  }

  async open() {
    if (!this.isOpen) {
      this.#opener = document.activeElement?.shadowRoot?.activeElement ?? document.activeElement;
      placeAtTop(this.#host);
      this.#source.toggled();
    }
    this.#box.scrollIntoView({ block: "center", behavior: "instant" });
    this.#box.focus({ preventScroll: true });
    await this.refresh();
    if (this.#box.matches(":focus")) this.#box.scrollIntoView({ block: "nearest", behavior: "instant" });
  }

  /** Ask again, if the box is open. */
  async refresh() {
    if (!this.isOpen) return;
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    const passages = readable(this.#source.passages());
    this.restyle();
    this.#show([], LOOKING);
    try {
      const { key_facts: facts } = await this.#source.ask(passages.map(blockOf), signal);
      const entries = facts.map((fact) => this.#entry(fact, passages[fact.block]));
      if (!signal.aborted) this.#show(entries, facts.length ? NOT_ALL : NOTHING);
    } catch (error) {
      if (signal.aborted) return;
      this.#show([], this.#source.explain(error));
      this.#again.hidden = false;
    }
  }

  restyle() {
    const { font_size, line_height, letter_spacing, word_spacing } = this.#source.display();
    Object.assign(this.#box.style, {
      fontSize: `${18 * (font_size ?? 1)}px`,
      lineHeight: Math.max(line_height ?? 0, 1.5),
      letterSpacing: `${letter_spacing ?? 0}em`,
      wordSpacing: `${word_spacing ?? 0}em`,
    });
  }

  close() {
    this.#asking.abort();
    this.#marks.clear();
    if (!this.isOpen) return;
    const hadFocus = this.#box.matches(":focus-within");
    this.#host.remove();
    if (hadFocus) /** @type {HTMLElement | null} */ (this.#opener)?.focus({ preventScroll: true });
    this.#source.toggled();
  }

  #retry() {
    this.#box.focus({ preventScroll: true });
    void this.refresh();
  }

  /** @type {(entries: HTMLElement[], status: string) => void} */
  #show(entries, status) {
    this.#list.replaceChildren(...entries);
    this.#list.hidden = !entries.length;
    this.#again.hidden = true;
    setText(this.#status, status);
  }

  /** @type {(fact: Fact, passage: Passage) => HTMLElement} */
  #entry(fact, passage) {
    const opening = fact.text.split(/\s+/).slice(0, 6).join(" ");
    const name = { class: "go", "aria-label": `Show in the page: ${opening}` };
    const go = button("Show in the page", () => this.#go(fact, passage), name);
    return element("li", {}, ...(fact.label ? [element("h3", {}, fact.label)] : []), ...setOut(fact.text), go);
  }

  /** @type {(fact: Fact, asked: Passage) => void} */
  #go({ start, end }, asked) {
    const passages = this.#source.passages();
    const passage = passages.includes(asked) ? asked : passages.find(({ key }) => key === asked.key);
    const span = { start: asked.source.inBlock(start), end: asked.source.inBlock(end) };
    const places = passage?.placesOf(span) ?? [];
    if (!passage || !places.length) return setText(this.#status, `${GONE} ${NOT_ALL}`);
    this.#found = { passage, span };
    this.mark(passage);
    // With the caret there, the keyboard and a screen reader go on from the sentence.
    /** @type {HTMLElement | null} */ (this.#box.querySelector(":focus"))?.blur();
    passage.element.ownerDocument.getSelection()?.collapse(places[0].startContainer, places[0].startOffset);
    reveal(places[0]);
  }

  /** Keeps the mark on its sentence when the passage is rewritten. @param {Passage} passage */
  mark(passage) {
    if (!this.isOpen || this.#found?.passage !== passage) return;
    const marks = passage.placesOf(this.#found.span).map((place) => ({ type: /** @type {const} */ ("found"), place }));
    this.#marks.draw(this, marks);
  }
}

/** The page's main text, as far as the reader can see it. A list is only whole with its links. @param {Passage[]} passages */
function readable(passages) {
  const shown = passages.filter(({ element }) => element.checkVisibility());
  const main = shown.filter(({ element }) => element.closest(MAIN) || element.getRootNode() !== document);
  return main.some(({ element }) => element.closest(MAIN)) ? main : shown;
}

/** Under the page's title, where the box is not made a column of a row. @param {HTMLElement} host */
function placeAtTop(host) {
  const main = document.querySelector(MAIN) ?? document.body;
  let title = /** @type {Element | undefined} */ ([...main.querySelectorAll("h1")].find((h1) => h1.checkVisibility()));
  if (!title) return main.prepend(host);
  const stacks = (/** @type {Element} */ box) => /^(block|flow-root)$/.test(getComputedStyle(box).display);
  while (title.parentElement && title.parentElement !== main) {
    if (stacks(title.parentElement) && !title.parentElement.closest("a, legend, hgroup")) break;
    title = title.parentElement;
  }
  title.after(host);
}

/** A paragraph for each line, and a list for lines that start with "- ". @param {string} text */
function setOut(text) {
  /** @type {HTMLElement[]} */
  const parts = [];
  for (const line of text.split(/\n+/)) {
    const isItem = line.startsWith("- ");
    if (isItem && parts.at(-1)?.localName !== "ul") parts.push(element("ul"));
    if (isItem) parts[parts.length - 1].append(element("li", {}, line.slice(2)));
    else parts.push(element("p", {}, line));
  }
  return parts;
}
