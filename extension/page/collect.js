/** Cuts a page into blocks of runs, as it is laid out, through open shadow roots and same-origin frames. */
import { optedOut } from "./presence.js";
import { KINDS, says, Treatments } from "./treatment.js";
import { isCopiedAddition, originalText, undoCopy } from "./writes.js";

/**
 * @typedef {"text" | "emphasis" | "term"} Role
 * @typedef {object} Run
 * @property {Text | null} node A line break has none, and nor has a gap.
 * @property {string} text
 * @property {boolean} locked
 * @property {boolean} live
 * @property {Role} role
 * @property {ChildNode | null} anchor The outermost link, emphasis or live value that it is part of.
 * @property {{ anchor: ChildNode, side: "before" | "after" }} [gap] It is empty, and a rewrite may put words here.
 * @typedef {import("./treatment.js").Kind} Kind
 * @typedef {{ element: HTMLElement, kind: Kind, lang: string, wraps: boolean, runs: Run[] }} Block
 * @typedef {Pick<Run, "locked" | "role" | "anchor"> & Setting} Context
 * @typedef {{ kind: Kind, lang: string, included: boolean, table: Treatments }} Setting
 */

/** An icon font draws a word such as "home" as a picture. */
const ICON_FONT = /^[^,]*((?<!lex)icon|awesome|material symbols|icomoon)/i;
const INLINE = /^(inline|contents|ruby.*|math)$/;

/** One pass over the page. Drive `walk` to its end, then read the fields. */
export class Survey {
  /** @type {Block[]} */ blocks = [];
  /** @type {(Document | ShadowRoot)[]} */ roots = [];
  /** Icons and notation, which reading aids must leave alone. @type {HTMLElement[]} */ symbols = [];
  /** Custom elements that may yet get a shadow root. @type {Element[]} */ bare = [];
  /** The page came to show the reader's answers during the walk, so the blocks may hold them. */ isStale = false;
  /** @type {Map<Document, Treatments>} */ #tables = new Map();
  /** Anchors that lie in more than one block. Words put beside one could land in the wrong block. */
  #cut = new Set();

  /**
   * Yields often, so that the caller can give way to the page.
   * @param {Document | null} page
   * @returns {Generator<void>}
   */
  *walk(page) {
    if (!page?.body || optedOut(page) || page.designMode === "on") return;
    this.roots.push(page);
    const root = page.documentElement;
    const included = !page.querySelector("[data-plainly=on i]");
    const table = new Treatments(page);
    this.#tables.set(page, table);
    const context = { lang: "", locked: false, anchor: null, included, table };
    yield* this.#visit(root, { ...context, kind: "paragraph", role: "text" }, null);
    this.isStale ||= !table.isCurrent();
    if (page === document) for (const block of this.blocks) block.runs = withGaps(block.runs, this.#cut);
  }

  /**
   * @param {HTMLElement} element
   * @param {Context} outer
   * @param {Block | null} open The block that text here would continue.
   * @returns {Generator<void>}
   */
  *#visit(element, outer, open) {
    const name = element.localName;
    const effects = outer.table.effectsOf(element);
    if (effects.includes("unseen")) return;
    if (effects.includes("symbol")) return void this.symbols.push(element);
    if (effects.includes("unread")) return this.#end(open);
    if (name === "br") return this.#breakLine(open, outer.anchor ?? element);
    if (name === "iframe" || name === "frame") {
      this.#end(open);
      const mayRead = outer.included && !outer.locked && !outer.table.isAmongAnswers(element);
      if (mayRead) yield* this.walk(/** @type {HTMLIFrameElement} */ (element).contentDocument);
      return;
    }
    const style = getComputedStyle(element);
    const { display } = style;
    if (ICON_FONT.test(style.fontFamily) && !element.childElementCount) return void this.symbols.push(element);

    const context = enter(element, effects, outer);
    if (context.locked && !outer.locked && name !== "a") this.symbols.push(element);
    // Hidden, floating and screen-reader text is a block of its own that does not interrupt the one around it.
    const aside = display === "none" || style.float !== "none" || /absolute|fixed/.test(style.position);
    const flows = INLINE.test(display) || (context.locked && display.startsWith("inline"));
    const inMaths = outer.locked && element.namespaceURI?.endsWith("MathML");
    if (open && (inMaths || (flows && !aside && !kindIn(effects) && name !== "p"))) {
      if (language(context.lang) !== language(open.lang)) context.locked = true;
      if (context.locked || context.role !== "text") context.anchor ??= element;
      const { runs } = open;
      yield* this.#children(element, context, open);
      if (open.runs !== runs || element.slot) this.#cut.add(element);
      return;
    }
    if (!aside) this.#end(open);
    const wraps = !/^(nowrap|pre)$/.test(style.whiteSpace);
    // An element with no box of its own never comes on screen.
    const box = display === "contents" && open ? open.element : element;
    const own = { element: box, kind: context.kind, lang: context.lang, wraps, runs: [] };
    yield* this.#children(element, { ...context, anchor: null }, own);
    this.#end(own);
  }

  /**
   * @param {HTMLElement} element
   * @param {Context} context
   * @param {Block} open
   * @returns {Generator<void>}
   */
  *#children(element, context, open) {
    if (element.shadowRoot) this.roots.push(element.shadowRoot);
    else if (element.localName.includes("-")) this.bare.push(element);
    for (const child of shownChildren(element)) {
      if (child.nodeType === Node.ELEMENT_NODE) {
        yield* this.#visit(/** @type {HTMLElement} */ (child), context, open);
        yield;
      } else if (child.nodeType === Node.TEXT_NODE && !context.included) {
        this.#end(open);
      } else if (child.nodeType === Node.TEXT_NODE) {
        const node = /** @type {Text} */ (child);
        const text = originalText(node);
        const live = says("liveValue", text);
        const [locked, anchor] = [context.locked || live, context.anchor ?? (live ? node : null)];
        if (text.trim() || (text && open.runs.length))
          open.runs.push({ node, text, locked, live, anchor, role: context.role });
      }
    }
  }

  /** Two breaks in a row are a paragraph's end. @type {(open: Block | null, anchor: ChildNode) => void} */
  #breakLine(open, anchor) {
    const last = open?.runs.findLast((run) => !run.node || run.text.trim());
    if (last?.node) open?.runs.push({ node: null, text: "\n", locked: true, live: false, role: "text", anchor });
    else this.#end(open);
  }

  /** @param {Block | null} open */
  #end(open) {
    if (!open?.runs.length) return;
    const { runs } = open;
    // Emphasis on every word marks none of them out.
    if (runs.every(({ text, role }) => role === "emphasis" || !text.trim()))
      for (const run of runs) Object.assign(run, { role: "text", anchor: run.locked ? run.anchor : null });
    const first = /** @type {Text} */ (runs[0].node);
    const table = this.#tables.get(first.ownerDocument);
    const text = runs.map((run) => run.text).join("");
    const kind = table?.kindOf(open.kind, text, first);
    if (kind) this.blocks.push({ ...open, kind });
    open.runs = [];
  }
}

/** @type {(element: HTMLElement, effects: string[], outer: Context) => Context} */
function enter(element, effects, outer) {
  const emphasised = outer.role === "text" && effects.includes("emphasis");
  return {
    ...outer,
    kind: outer.kind === "quotation" ? outer.kind : (kindIn(effects) ?? outer.kind),
    role: effects.includes("term") ? "term" : emphasised ? "emphasis" : outer.role,
    lang: element.getAttribute("lang") ?? outer.lang,
    locked: outer.locked || effects.includes("locked"),
    included: outer.included || element.getAttribute("data-plainly")?.toLowerCase() === "on",
  };
}

/** @param {string[]} effects */
function kindIn(effects) {
  return effects.flatMap((effect) => KINDS.filter((kind) => kind === effect)).at(-1);
}

/**
 * Adds an empty run wherever an anchor has no free text beside it.
 * @type {(runs: Run[], cut: Set<ChildNode>) => Run[]}
 */
function withGaps(runs, cut) {
  if (runs.every(({ locked, text }) => locked || !text.trim())) return runs;
  /** @type {(anchor: ChildNode | null, side: "before" | "after") => Run[]} */
  const gap = (anchor, side) =>
    anchor && !cut.has(anchor)
      ? [{ node: null, text: "", locked: false, live: false, role: "text", anchor: null, gap: { anchor, side } }]
      : [];
  const rest = runs.flatMap((run, index) => {
    const next = runs.at(index + 1);
    const isShut = next ? next.anchor && next.anchor !== run.anchor : run.node;
    return isShut ? [run, ...gap(run.anchor, "after")] : [run];
  });
  return [...gap(runs[0].anchor, "before"), ...rest];
}

/**
 * A copy, because the page may change while the walk is paused.
 * @param {Element} element
 * @returns {Node[]}
 */
function shownChildren(element) {
  const slotted = element.localName === "slot" ? /** @type {HTMLSlotElement} */ (element).assignedNodes() : [];
  const children = slotted.length ? slotted : [...(element.shadowRoot ?? element).childNodes];
  const copies = children.filter(isCopiedAddition);
  copies.forEach(undoCopy);
  return copies.length ? shownChildren(element) : children;
}

/** @param {string} tag */
function language(tag) {
  return tag.split("-")[0].toLowerCase() || "en";
}
