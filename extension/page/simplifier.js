/** Runs one page: finds its text, asks the server, shows the answer, and puts the original back. */
import { KeyFacts } from "./facts.js";
import { keepingPlace } from "./geometry.js";
import { leadIns } from "./lead-ins.js";
import { Memory } from "./memory.js";
import { explain, MESSAGES } from "./messages.js";
import { Notebook } from "./notes.js";
import { activeSimplifier, claim, evict, optedOut } from "./presence.js";
import { Queue } from "./queue.js";
import { Revision } from "./revision.js";
import { UNCHANGED } from "./rewrite.js";
import { summarise, tally } from "./summary.js";
import { resuming } from "./transport.js";
import { View } from "./view.js";
import { Watcher } from "./watcher.js";

/**
 * @import { Options, Preferences, State, Status } from "./index.js"
 * @import { Passage } from "./passage.js"
 */

/** @type {Preferences} */
const DEFAULTS = {
  profile: "plain",
  keyPoints: false,
  marks: true,
  wholePage: false,
  readAloud: false,
  folded: false,
  display: {},
};

export class Simplifier {
  /** @type {Status} */ status = {
    state: "off",
    message: "",
    changed: 0,
    wording: null,
    progress: 0,
    keyFacts: false,
    sentTo: null,
  };
  #options;
  #preferences;
  #queue;
  #memory = new Memory();
  #notebook = new Notebook();
  #revision;
  /** Null while Plainly is off. @type {{ watcher: Watcher, view: View, facts: KeyFacts, release: () => void } | null} */
  #open = null;
  /** @type {State} */ #state = "off";
  #problem = "";
  #selectionOnly = false;
  #surveyed = false;
  #settleTimer = 0;

  /** Does nothing to the page until `start`. @param {Options} options */
  constructor(options) {
    this.#options = { ...options, transport: resuming(options.transport) };
    this.#revision = new Revision(options.revision, () => this.#withdraw());
    this.#preferences = { ...DEFAULTS, ...options.preferences };
    this.#notebook.know(knownWords(this.#preferences));
    this.#queue = new Queue(this.#options.transport, {
      waiting: () =>
        this.#wanted().filter(
          (passage) => !passage.answered && passage.settlesAt <= performance.now() && passage.isIntact(),
        ),
      leadIns: () => leadIns(this.#passages(), new Set(this.#wanted())),
      settings: () => ({ profile: this.#preferences.profile, key_points: this.#preferences.keyPoints }),
      answered: (passages, rewrites) => {
        passages.forEach((passage, index) => this.#memory.keep(passage, rewrites[index]));
        this.#showAnswers();
      },
      report: (state, error) => this.#report(state, error ? explain(error, this.#messages) : ""),
    });
  }

  /**
   * Simplify the page, and keep it so as it scrolls and changes. Also goes on after `cancel`, `showOriginal` or a
   * failure. Resolves once the work has begun; `onStatus` tells the rest.
   * @param {{ selection?: boolean, takeOver?: boolean }} [how] `selection`: only the selected sentences.
   *   `takeOver`: close another active copy, instead of being refused.
   */
  async start({ selection = false, takeOver = false } = {}) {
    if (optedOut()) return this.#refuse("opted_out");
    const wholeIsOn = this.#isShowing() && !this.#selectionOnly;
    if (!this.#open) {
      if (takeOver) evict();
      if (activeSimplifier()) return this.#refuse("other_active");
      // A label that nobody answers for: an updated extension's old script, which took the originals with it.
      if (document.querySelector("plainly-label")) return this.#refuse("reload");
      this.#open = this.#openPage();
    }
    const { watcher } = this.#open;
    this.#selectionOnly = selection && !wholeIsOn;
    this.#surveyed = false;
    this.#report("working");
    // With no way to ask whether an editor's wording still stands, it is not brought back from memory.
    if (!this.#options.revision && this.#memory.holdsEditorsWording()) this.#askAgain();
    await Promise.all([watcher.survey(), this.#revision.check({ inDoubt: "forget" })]);
    if (this.#open?.watcher !== watcher || !this.#isRunning()) return;
    this.#surveyed = true;
    if (this.#selectionOnly) {
      const ranges = selectedRanges(watcher.roots);
      for (const passage of watcher.passages) ranges.forEach((range) => passage.select(range));
      if (!this.#wanted().length) return this.#report("failed", this.#messages.no_selection);
    } else {
      for (const passage of watcher.passages) passage.selected = null;
    }
    this.#showAnswers(true);
    this.#wake();
  }

  /** Open the "What you need to know" box, and simplify the page if that has not begun. Resolves once it is filled. */
  async showKeyFacts() {
    if (!this.#isShowing() || !this.#surveyed) await this.start();
    if (this.#isShowing()) await this.#open?.facts.open();
  }

  hideKeyFacts() {
    keepingPlace(this.#passages(), () => this.#open?.facts.close());
  }

  /** Whether only selected text is being simplified. */
  get selectionOnly() {
    return this.#selectionOnly;
  }

  /** Stop asking the server. What is already simplified stays. */
  cancel() {
    this.#queue.cancel();
    if (this.#isRunning()) this.#report("stopped");
  }

  /** Show the original text. The label and the reading aids stay. */
  showOriginal() {
    if (!this.#open) return;
    this.#queue.cancel();
    this.hideKeyFacts();
    keepingPlace(this.#passages(), () => {
      for (const passage of this.#passages()) {
        passage.putBack.clear();
        this.#revert(passage);
      }
    });
    this.#report("original");
  }

  /** Put the original back and take everything of ours out of the page. */
  close() {
    const open = this.#open;
    this.#open = null;
    this.#queue.cancel();
    clearTimeout(this.#settleTimer);
    if (open) {
      keepingPlace(open.watcher.passages, () => [open.facts, open.watcher, open.view].forEach((part) => part.close()));
      open.release();
    }
    this.#report("off");
  }

  /** Takes effect at once. @param {Partial<Preferences>} changes */
  update(changes) {
    const request = () => JSON.stringify([this.#preferences.profile, this.#preferences.keyPoints]);
    const before = request();
    this.#preferences = { ...this.#preferences, ...changes };
    if (request() !== before) {
      this.#notebook.know(knownWords(this.#preferences));
      this.#renderAll(this.#passages().filter((passage) => passage.notes.length && passage.isIntact()));
      this.#askAgain();
    }
    if (!this.#open) return;
    for (const passage of this.#passages()) this.#open.view.mark(passage);
    this.#open.view.applyAids();
    this.#open.facts.restyle();
    this.#report(this.#state, this.#problem);
    this.#wake();
  }

  /** Move the focus to the card for the first marked word on screen, or to the label if there is none. */
  openHelp() {
    this.#open?.view.openHelp();
  }

  /** Try harder on the paragraph that the reader has pointed at. */
  easier() {
    this.#open?.view.easier();
  }

  get #messages() {
    return { ...MESSAGES, ...this.#options.messages };
  }

  #openPage() {
    const watcher = new Watcher({
      adopt: (block) => this.#memory.adopt(block),
      added: (passage) => this.#surveyed && this.#isShowing() && this.#recall(passage) && this.#render(passage),
      removed: (passage) => {
        if (passage.wasOverwritten()) this.#memory.noteUndone(passage);
        view.unmark(passage);
      },
      surveyed: (survey) => {
        if (optedOut()) return this.#refuse("opted_out");
        view.surveyed(survey);
        // A live value may have grown out of its mark.
        for (const passage of this.#passages()) if (passage.runs.some(({ live }) => live)) view.mark(passage);
        this.#report(this.#state, this.#problem);
        this.#wake();
      },
      moved: () => this.#wake(),
      routed: () => {
        facts.close();
        void this.#revision.check({ inDoubt: "keep" });
        this.#wake();
      },
    });
    const view = new View(watcher, {
      options: this.#options,
      preferences: () => this.#preferences,
      explain: (error) => explain(error, this.#messages),
      render: (passage) => this.#render(passage),
      easier: (passage) => this.#tryHarder(passage),
      country: () => this.#queue.settled.country,
      report: () => this.#report(this.#state, this.#problem),
      controls: {
        original: () => this.showOriginal(),
        resume: () => this.start({ selection: this.#selectionOnly }),
        cancel: () => this.cancel(),
        close: () => this.close(),
        facts: () => (facts.isOpen ? this.hideKeyFacts() : void this.showKeyFacts()),
      },
    });
    const facts = new KeyFacts({
      passages: () => this.#passages(),
      ask: (blocks, signal) => {
        const body = {
          profile: this.#preferences.profile,
          blocks,
          page: this.#queue.settled.toSend([]),
          effort: "quick",
        };
        return this.#options.transport.request("/v1/key-facts", body, signal);
      },
      display: () => this.#preferences.display,
      explain: (error) => explain(error, this.#messages),
      toggled: () => this.#open && this.#report(this.#state, this.#problem),
    });
    const listening = new AbortController();
    this.#revision.watch(listening.signal);
    // Firefox fails a request as soon as the reader follows a link, before the page is hidden.
    const back = () => this.#state === "failed" && this.start({ selection: this.#selectionOnly });
    addEventListener("pageshow", ({ persisted }) => persisted && back(), { signal: listening.signal });
    const letGo = claim(this.#options.name ?? "site", () => this.close());
    const release = () => {
      listening.abort();
      letGo();
    };
    return { watcher, view, facts, release };
  }

  /** @param {Passage} passage */
  async #tryHarder(passage) {
    const { rewrites: [rewrite] = [], preparing = null } =
      (await this.#queue.ask([passage], { effort: "thorough" })) ?? {};
    const usable = rewrite?.edits.length && this.#isShowing() && this.#open?.watcher.holds(passage);
    if (!usable) return { changed: false, preparing };
    const words = () => passage.strands.map(({ text }) => text).join("");
    const before = words();
    this.#memory.keep(passage, rewrite);
    passage.putBack.clear();
    if (this.#recall(passage)) this.#renderAll([passage]);
    this.#report(this.#state, this.#problem);
    return { changed: words() !== before, preparing };
  }

  /** The old rewrite stays on screen until the new one comes. */
  #askAgain() {
    this.#memory.forgetAnswers();
    this.#queue.reset(this.#passages());
    for (const passage of this.#passages()) passage.answered = false;
    void this.#open?.facts.refresh();
  }

  /** The site's wording has changed. Text that will not be asked for at once must not keep what was withdrawn. */
  #withdraw() {
    const asked = new Set(this.#isRunning() ? this.#wanted() : []);
    const passages = this.#passages();
    keepingPlace(passages, () => passages.forEach((passage) => asked.has(passage) || this.#revert(passage)));
    this.#askAgain();
    this.#report(this.#state, this.#problem);
    this.#wake();
  }

  #passages() {
    const watcher = this.#open?.watcher;
    return watcher?.passages.filter((passage) => watcher.holds(passage)) ?? [];
  }

  /** The passages that the reader has asked for and come to. Hidden text is never among them. */
  #wanted() {
    return this.#passages().filter(({ isProse, selected, near, element }) => {
      if (!isProse) return false;
      if (this.#selectionOnly) return selected !== null;
      return near || (this.#preferences.wholePage && near !== null && element.checkVisibility());
    });
  }

  #wake() {
    if (!this.#isRunning() || !this.#surveyed) return;
    // The browser is about to say which passages are on screen, and that wakes the queue again.
    const unplaced = this.#passages().some(({ near, element }) => near === null && element.ownerDocument === document);
    if (unplaced && !this.#selectionOnly) return;
    this.#queue.wake();
    clearTimeout(this.#settleTimer);
    const waits = this.#wanted().map(({ settlesAt }) => settlesAt - performance.now());
    const soonest = waits.reduce((least, wait) => (wait > 0 ? Math.min(least, wait) : least), Infinity);
    if (soonest < Infinity) this.#settleTimer = setTimeout(() => this.#wake(), soonest + 1);
  }

  /** @param {boolean} [again] Also those that are already answered, because the selection has changed. */
  #showAnswers(again = false) {
    if (!this.#isShowing()) return;
    this.#renderAll(this.#passages().filter((passage) => (again || !passage.answered) && this.#recall(passage)));
  }

  /** Whether there is an answer to show. @param {Passage} passage */
  #recall(passage) {
    const rewrite = this.#memory.recall(passage);
    if (!rewrite || !passage.isProse || (this.#selectionOnly && !passage.selected) || !passage.isIntact()) return false;
    Object.assign(passage, { rewrite, answered: true });
    return true;
  }

  /** @param {Passage[]} passages */
  #renderAll(passages) {
    keepingPlace(this.#passages(), () => {
      for (const passage of passages) this.#render(passage);
      this.#open?.view.layout.settle();
    });
  }

  /** @param {Passage} passage */
  #render(passage) {
    passage.render((note) => this.#notebook.admits(passage, note));
    this.#memory.noteShown(passage);
    this.#open?.view.layout.follow(passage);
    this.#open?.view.mark(passage);
    this.#open?.facts.mark(passage);
  }

  /** @param {Passage} passage */
  #revert(passage) {
    Object.assign(passage, { rewrite: UNCHANGED, answered: false });
    passage.revert();
    this.#open?.view.unmark(passage);
  }

  #isRunning() {
    return this.#state === "working" || this.#state === "waiting" || this.#state === "done";
  }

  #isShowing() {
    return this.#open !== null && this.#state !== "original";
  }

  /** @param {string} code */
  #refuse(code) {
    if (this.#open) this.close();
    this.#report("refused", this.#messages[code]);
  }

  /**
   * @param {State} state
   * @param {string} [problem]
   */
  #report(state, problem = "") {
    [this.#state, this.#problem] = [state, problem];
    const found = tally(this.#passages());
    const { changed, wording } = found;
    const keyFacts = this.#open?.facts.isOpen ?? false;
    const wanted = this.#wanted();
    const progress = wanted.filter(({ answered }) => answered).length / (wanted.length || 1);
    const status = {
      state,
      message: summarise(state, found, problem),
      changed,
      wording,
      progress,
      keyFacts,
      sentTo: this.#queue.sentTo,
    };
    this.#open?.view.show(status, found);
    if (JSON.stringify(status) === JSON.stringify(this.status)) return;
    this.status = status;
    this.#options.onStatus?.(status);
  }
}

/** @type {(preferences: Preferences) => string[]} */
function knownWords({ profile }) {
  return typeof profile === "object" && Array.isArray(profile.known) ? profile.known : [];
}

/** Chromium keeps a selection for each shadow root. @param {(Document | ShadowRoot)[]} roots */
function selectedRanges(roots) {
  const selections = roots.map((root) => /** @type {Partial<Document>} */ (root).getSelection?.());
  return selections.flatMap((selection) =>
    selection?.rangeCount && !selection.getRangeAt(0).collapsed ? [selection.getRangeAt(0)] : [],
  );
}
