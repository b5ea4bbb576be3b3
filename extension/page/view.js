/** Everything that Plainly shows on a page besides the words: marks, the label, cards, reading aids and speech. */
import { Aids } from "./aids.js";
import { inWords, meantAmong, TRYING, WHICH } from "./easier.js";
import { isOnScreen, liveRange, passageRect, reveal } from "./geometry.js";
import { Help } from "./help.js";
import { Label } from "./label.js";
import { Layout } from "./layout.js";
import { Marks } from "./marks.js";
import { Overlays } from "./overlays.js";
import { Speech } from "./speech.js";

/**
 * @import { Options, Preferences, Status } from "./index.js"
 * @import { Passage, Spot } from "./passage.js"
 * @typedef {object} Owner
 * @property {Options} options
 * @property {() => Preferences} preferences
 * @property {(error: unknown) => string} explain
 * @property {(passage: Passage) => void} render
 * @property {(passage: Passage) => Promise<import("./easier.js").Outcome>} easier Asks for the most thorough rewrite.
 * @property {() => string | undefined} country
 * @property {() => void} report
 * @property {Record<"original" | "resume" | "cancel" | "close" | "facts", () => void>} controls
 */

const NOTHING_LEFT_OUT = "Nothing was left out: no sentence so far is clearly just background.";

export class View {
  #owner;
  #watcher;
  #marks = new Marks();
  layout = new Layout();
  #aids = new Aids();
  #overlays = new Overlays();
  #speech = new Speech();
  #listening = new AbortController();
  #label;
  help;
  #reading = false;
  #notice = "";
  #busy = false;
  /** What the reader has asked for, to be done once the text in sight is answered. @type {(() => void) | null} */
  #wanted = null;
  /** The elements that were last clicked or right-clicked. @type {EventTarget[]} */ #pointed = [];
  /** The paragraphs that are being made easier still. @type {Set<Passage>} */ #trying = new Set();
  /** @type {HTMLElement[]} */ #symbols = [];

  /**
   * @param {import("./watcher.js").Watcher} watcher
   * @param {Owner} owner
   */
  constructor(watcher, owner) {
    this.#owner = owner;
    this.#watcher = watcher;
    this.help = new Help(watcher, this.#marks, (spot) => this.#isMarked(spot), {
      lookUp: async (word, text, signal) => {
        const body = { text, word, profile: owner.preferences().profile, page: { country: owner.country() } };
        return (await owner.options.transport.request("/v1/words", body, signal)).words ?? [];
      },
      preferences: owner.preferences,
      easier: (passage) => void this.#tryHarder(passage),
      say: (text) => this.#speech.say(text),
      explain: owner.explain,
      toggleSentence: ({ passage, sentence }) => {
        if (!passage.putBack.delete(sentence)) passage.putBack.add(sentence);
        owner.render(passage);
        owner.report();
      },
      onWord: owner.options.onWord,
    });
    const actions = {
      help: () => void this.help.openFirst(),
      bringBack: () => this.#bringBack(),
      read: () => this.#toggleReading(),
    };
    this.#label = new Label(
      { ...owner.controls, ...actions },
      [this.#overlays.tint, this.#overlays.ruler],
      owner.options.onFold,
    );
    addEventListener("scroll", this.#label.uncoverEnd, { signal: this.#listening.signal });
    addEventListener("resize", this.#label.fit, { signal: this.#listening.signal });
    addEventListener("pagehide", () => this.#speech.stop(), { signal: this.#listening.signal });
  }

  /** @param {import("./collect.js").Survey} survey */
  surveyed({ roots, symbols }) {
    const options = { capture: true, signal: this.#listening.signal };
    for (const page of roots.filter((root) => root.nodeType === Node.DOCUMENT_NODE)) {
      page.addEventListener("click", this.help.clicked, options);
      page.addEventListener("pointerup", this.#point, options);
      page.addEventListener("contextmenu", this.#point, options);
      page.addEventListener("scroll", this.#overlays.settle, options);
      page.addEventListener("keydown", this.help.pressed, options);
      page.addEventListener("pointermove", this.#overlays.follow, options);
      page.addEventListener("focusin", this.#overlays.follow, options);
      page.addEventListener("focusin", this.#label.dodge, options);
    }
    this.#symbols = symbols;
    this.applyAids();
  }

  applyAids() {
    const { display } = this.#owner.preferences();
    this.#overlays.show(display);
    this.#aids.apply(display, this.#watcher.passages, this.#symbols);
  }

  /** @param {Passage} passage */
  mark(passage) {
    const spots = passage
      .spots()
      .filter((spot) => this.#isMarked(spot) && !(spot.edit && passage.putBack.has(spot.sentence)));
    this.#marks.draw(passage, [
      ...spots.map((spot) => ({ type: spot.type, place: passage.locate(spot) })),
      ...passage.standouts().map((place) => ({ type: /** @type {const} */ ("standout"), place })),
    ]);
    this.help.refresh(passage);
  }

  /** @param {Passage} passage */
  unmark(passage) {
    this.#marks.draw(passage, []);
    this.layout.forget(passage);
    this.help.forget(passage);
  }

  /**
   * @param {Status} status
   * @param {{ omitted: number, helps: boolean }} found
   */
  show(status, found) {
    const reading = this.#reading || (this.#owner.preferences().readAloud ? false : null);
    const { folded } = this.#owner.preferences();
    if (status.state === "original") this.#notice = "";
    const message = this.#keptEverything() ? `${status.message} ${NOTHING_LEFT_OUT}` : status.message;
    this.#label.show(
      { ...status, ...found, message, notice: this.#notice, reading, folded },
      !this.#owner.options.quiet || status.changed > 0 || status.state === "original",
    );
    this.#overlays.settle();
    this.#busy = status.state === "working";
    if (this.#wanted) this.#onceAnswered(this.#wanted);
  }

  /** Open a card, or move the focus to the label if there is no word to help with. */
  openHelp() {
    this.#onceAnswered(() => this.help.openFirst() || this.#label.focus());
  }

  /** Try harder on the paragraph that the reader means. */
  easier() {
    this.#onceAnswered(() => {
      const passage = meantAmong(this.#watcher.passages, this.#pointed);
      if (passage) void this.#tryHarder(passage);
      else this.#tell(WHICH);
    });
  }

  close() {
    this.#listening.abort();
    this.#speech.stop();
    this.help.close();
    this.#marks.clear();
    this.layout.clear();
    this.#aids.clear();
    this.#label.remove();
  }

  /**
   * A gap must show even when marks are off. A word in a link is not marked, because a click there leaves the page.
   * @param {Spot} spot
   */
  #isMarked({ type, passage, run }) {
    return type === "omitted" || (this.#owner.preferences().marks && !passage.runs[run].locked);
  }

  #point = (/** @type {Event} */ event) => {
    const path = event.composedPath();
    if (path.some((target) => /^plainly-(label|card)$/.test(/** @type {Element} */ (target).localName))) return;
    this.#pointed = path;
    if (this.#notice && !this.#trying.size) this.#tell("");
  };

  /** @param {() => void} action */
  #onceAnswered(action) {
    const isAwaited = (/** @type {Passage} */ passage) =>
      passage.isProse && !passage.answered && passage.near !== false && isOnScreen(passageRect(passage));
    this.#wanted = this.#busy && this.#watcher.passages.some(isAwaited) ? action : null;
    if (!this.#wanted) action();
  }

  /** @param {Passage} passage */
  async #tryHarder(passage) {
    if (this.#trying.has(passage)) return;
    this.#trying.add(passage);
    this.#markTrying();
    this.#tell(TRYING);
    const outcome = await this.#owner.easier(passage).then(inWords, this.#owner.explain);
    this.#trying.delete(passage);
    if (this.#listening.signal.aborted) return;
    this.#markTrying();
    this.#tell(outcome);
  }

  #markTrying() {
    this.#marks.draw(
      this.#trying,
      [...this.#trying].map((passage) => ({ type: "current", place: passage.extent() })),
    );
  }

  /** @param {string} notice */
  #tell(notice) {
    this.#notice = notice;
    this.#owner.report();
  }

  /** Whether the reader asked for key points only, and the server found nothing to leave out. */
  #keptEverything() {
    if (!this.#owner.preferences().keyPoints) return false;
    const answered = this.#watcher.passages.filter((passage) => passage.answered);
    return answered.length > 0 && !answered.some(({ rewrite }) => rewrite.edits.some(({ kind }) => kind === "omit"));
  }

  #bringBack() {
    for (const passage of this.#watcher.passages) {
      const omitted = passage.applied.filter((edit) => edit.kind === "omit");
      for (const { sentence } of omitted) passage.putBack.add(sentence);
      if (omitted.length) this.#owner.render(passage);
    }
    this.#owner.report();
  }

  async #toggleReading() {
    if (this.#reading) return this.#speech.stop();
    [this.#reading, this.#notice] = [true, ""];
    this.#owner.report();
    try {
      await this.#speech.read(
        () => this.#watcher.passages,
        (places) => this.#markSpoken(places),
      );
    } catch (error) {
      this.#notice = this.#owner.explain(error);
    }
    this.#reading = false;
    this.#marks.draw(this.#speech, []);
    this.#owner.report();
  }

  /** @param {StaticRangeInit[]} places */
  #markSpoken(places) {
    this.#marks.draw(
      this.#speech,
      places.map((place) => ({ type: "spoken", place })),
    );
    if (!places.length) return;
    reveal(places[0]);
    const page = /** @type {Document} */ (places[0].startContainer.ownerDocument);
    this.#overlays.moveTo(liveRange(places[0]).getClientRects()[0], page);
  }
}
