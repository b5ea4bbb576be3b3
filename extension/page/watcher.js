/** Keeps the list of passages true as the page changes and scrolls. */
import { Survey } from "./collect.js";
import { inSlices } from "./slices.js";
import { keyOf, Passage } from "./passage.js";
import { route } from "./settled.js";
import { isAddition } from "./writes.js";

const WATCHED = { subtree: true, childList: true, characterData: true };
const ATTRIBUTES = ["contenteditable", "data-plainly", "translate", "lang", "content", "slot"];
const PANELS = /^plainly-(label|card|facts)$/i;
const LOOK_AHEAD = "100% 0px 200% 0px";
const LEAST_PAUSE_MS = 30;
/** A page that never rests spends at most a tenth of its time being surveyed. */
const PAUSE_PER_WORK = 10;
const POLL_MS = 1000;
const CALM_MS = 10_000;

/**
 * @typedef {object} Listener
 * @property {(block: import("./collect.js").Block) => void} adopt May correct a new block before it is used.
 * @property {(passage: Passage) => void} added
 * @property {(passage: Passage) => void} removed
 * @property {(survey: Survey) => void} surveyed
 * @property {() => void} moved Passages came near the screen.
 * @property {() => void} routed A script has gone to another page.
 */

export class Watcher {
  /** In reading order. @type {Passage[]} */ passages = [];
  /** @type {(Document | ShadowRoot)[]} */ roots = [];
  /** @type {Map<Node, Passage>} */ #byFirstNode = new Map();
  /** @type {WeakMap<Text, Passage>} */ #owners = new WeakMap();
  /** @type {Map<Element, { near: boolean | null, passages: Set<Passage> }>} */ #boxes = new Map();
  /** @type {WeakMap<Element, { count: number, at: number }>} */ #rewrittenByPage = new WeakMap();
  /** @type {Element[]} */ #bare = [];
  #listener;
  #stop = new AbortController();
  #mutations = new MutationObserver((records) => this.#mutated(records));
  // scrollMargin gives scrolling boxes the same head start as the page.
  #screen = new IntersectionObserver((entries) => this.#scrolled(entries), {
    rootMargin: LOOK_AHEAD,
    ...{ scrollMargin: "300px" },
  });
  #poll = setInterval(() => this.#check(), POLL_MS);
  #route = route();
  #timer = 0;
  #pause = LEAST_PAUSE_MS;
  /** @type {Promise<void>} */ #surveying = Promise.resolve();

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** Look at the whole page again. Passages that have not changed are kept as they are. */
  survey() {
    this.#surveying = this.#surveying.then(async () => {
      this.#timer = 0;
      const work = await inSlices(this.#reconcile(), this.#stop.signal);
      this.#pause = Math.max(LEAST_PAUSE_MS, work * PAUSE_PER_WORK);
    });
    return this.#surveying;
  }

  /** Put the original back and stop watching. */
  close() {
    this.#stop.abort();
    this.#mutations.disconnect();
    this.#screen.disconnect();
    clearInterval(this.#poll);
    clearTimeout(this.#timer);
    for (const passage of this.#byFirstNode.values()) passage.revert();
  }

  /** @param {Passage} passage */
  holds(passage) {
    return this.#byFirstNode.get(firstNode(passage)) === passage;
  }

  /** @param {Element} element */
  passagesIn(element) {
    return [...(this.#boxes.get(element)?.passages ?? [])];
  }

  *#reconcile() {
    this.#watch(document);
    const survey = new Survey();
    yield* survey.walk(document);
    if (survey.isStale) return this.#surveySoon();
    survey.roots.forEach((root) => this.#watch(root));
    /** @type {Set<Passage>} */
    const found = new Set();
    for (const block of survey.blocks) {
      found.add(this.#passageFor(block));
      yield;
    }
    for (const passage of this.#byFirstNode.values()) if (!found.has(passage)) this.#remove(passage);
    this.passages = [...found].filter((passage) => this.holds(passage));
    this.roots = survey.roots;
    this.#bare = survey.bare;
    this.#listener.surveyed(survey);
  }

  /** @param {import("./collect.js").Block} block */
  #passageFor(block) {
    const old = this.#byFirstNode.get(firstNode(block));
    const sameNodes =
      old?.element === block.element &&
      old.runs.every(({ node, anchor }, run) => node === block.runs[run]?.node && anchor === block.runs[run].anchor);
    if (sameNodes && old.key === keyOf(block) && old.isIntact()) return old;
    // A node may have moved here from another passage, which must let go of it first.
    for (const { node } of block.runs) {
      const owner = node && this.#owners.get(node);
      if (owner && this.holds(owner)) this.#remove(owner);
    }
    this.#listener.adopt(block);
    const passage = new Passage(block);
    // The page wrote here while the survey was paused. Its mutation brings another survey.
    if (!passage.isCurrent()) return passage;
    if (old?.key === passage.key) Object.assign(passage, { selected: old.selected, putBack: old.putBack });
    this.#add(passage);
    return passage;
  }

  /** @param {Passage} passage */
  #add(passage) {
    const box = this.#boxes.get(passage.element) ?? { near: null, passages: new Set() };
    this.#boxes.set(passage.element, box);
    this.#screen.observe(passage.element);
    box.passages.add(passage);
    passage.near = box.near;
    const churn = this.#rewrittenByPage.get(passage.element);
    if (churn) passage.settlesAt = churn.at + Math.min((churn.count - 1) ** 2 * 250, CALM_MS);
    this.#byFirstNode.set(firstNode(passage), passage);
    for (const { node } of passage.runs) if (node) this.#owners.set(node, passage);
    this.#listener.added(passage);
  }

  /** @param {Passage} passage */
  #remove(passage) {
    const { element } = passage;
    if (!passage.isIntact()) {
      const last = this.#rewrittenByPage.get(element);
      const at = performance.now();
      this.#rewrittenByPage.set(element, { count: last && at - last.at < CALM_MS ? last.count + 1 : 1, at });
    }
    this.#listener.removed(passage);
    passage.revert();
    this.#byFirstNode.delete(firstNode(passage));
    const box = this.#boxes.get(element);
    box?.passages.delete(passage);
    if (box?.passages.size) return;
    this.#boxes.delete(element);
    this.#screen.unobserve(element);
  }

  /** @param {Document | ShadowRoot} root */
  #watch(root) {
    this.#mutations.observe(root, { ...WATCHED, attributeFilter: ATTRIBUTES });
    root.addEventListener("load", this.#frameLoaded, { capture: true, signal: this.#stop.signal });
  }

  #frameLoaded = (/** @type {Event} */ event) => {
    if (/^i?frame$/.test(/** @type {Element} */ (event.target).localName)) this.#surveySoon();
  };

  /** @param {MutationRecord[]} records */
  #mutated(records) {
    // At once, so that half of a rewritten sentence is never shown beside the page's new half.
    const broken = [...this.#byFirstNode.values()].filter((passage) => !passage.isIntact());
    for (const passage of broken) this.#remove(passage);
    if (!broken.length && records.every((record) => this.#isOurs(record))) return;
    this.#check();
    this.#surveySoon();
  }

  /** @param {MutationRecord} record */
  #isOurs({ type, target, addedNodes, removedNodes }) {
    if (type === "childList")
      return [...addedNodes, ...removedNodes].every((node) => isAddition(node) || PANELS.test(node.nodeName));
    const passage = type === "characterData" ? this.#owners.get(/** @type {Text} */ (target)) : null;
    if (!passage || !this.holds(passage)) return false;
    return passage.strands[passage.runs.findIndex(({ node }) => node === target)].held === target.nodeValue;
  }

  /** Neither a new shadow root nor a new address is a mutation. */
  #check() {
    if (this.#bare.some((element) => element.shadowRoot)) this.#surveySoon();
    if (this.#route === route()) return;
    this.#route = route();
    this.#listener.routed();
  }

  #surveySoon() {
    this.#timer ||= setTimeout(() => this.survey(), this.#pause);
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #scrolled(entries) {
    for (const { target, isIntersecting } of entries) {
      const box = this.#boxes.get(target);
      if (!box) continue;
      box.near = isIntersecting;
      for (const passage of box.passages) passage.near = isIntersecting;
    }
    this.#listener.moved();
  }
}

/** A block always has text. @param {Pick<Passage, "runs">} block */
function firstNode({ runs }) {
  return /** @type {Text} */ (runs.find(({ node }) => node)?.node);
}
