/** Sends passages to the server, one request at a time, those on screen first. */
import { isOnScreen, passageRect } from "./geometry.js";
import { isNarrow } from "./layout.js";
import { readReply, UNCHANGED } from "./rewrite.js";
import { route, Settled } from "./settled.js";
import { pause } from "./slices.js";
import { ServerError } from "./transport.js";

/**
 * @import { Passage } from "./passage.js"
 * @typedef {object} Client
 * @property {() => Passage[]} waiting The passages that should be sent now, in reading order.
 * @property {() => Map<Passage, string>} leadIns
 * @property {() => { profile: import("./index.js").Preferences["profile"], key_points: boolean }} settings The part of each request that describes the reader.
 * @property {(passages: Passage[], rewrites: import("./rewrite.js").Rewrite[]) => void} answered
 * @property {(state: "working" | "waiting" | "done" | "failed", error?: unknown) => void} report
 */

/**
 * The first request is the top of the screen, for a quick first change. Later ones are big enough to batch well, and
 * small enough that a reader who jumps elsewhere does not wait long behind one.
 */
const WORDS = { first: 20, visible: 200, background: 240, remembered: 1200 };
const MOST_BLOCKS = 60;
/** A reply this quick came from the server's cache, and so will the next. */
const CACHED_MS = 60;
const MOST_SET_ASIDE = 3;
const MOST_WAITS = 30;
const DEFAULT_WAIT_S = 3;

export class Queue {
  #transport;
  #client;
  /** @type {AbortController | null} */ #running = null;
  settled = new Settled();
  /** Another machine that the server has passed this page's text to. @type {string | null} */ sentTo = null;
  #route = route();
  /** @type {number | null} */ #lastReplyMs = null;
  #lastChanged = false;
  /** Outlives a cancel, so that pressing the button again does not get round Retry-After. */
  #retry = { at: 0, error: /** @type {unknown} */ (null) };

  /**
   * @param {import("./transport.js").Transport} transport
   * @param {Client} client
   */
  constructor(transport, client) {
    this.#transport = transport;
    this.#client = client;
  }

  wake() {
    if (this.#route !== route()) this.reset();
    if (this.#running) return;
    const running = (this.#running = new AbortController());
    const finish = (/** @type {"done" | "failed"} */ state, /** @type {unknown} */ error) => {
      if (running.signal.aborted) return;
      this.#running = null;
      this.#client.report(state, error);
    };
    this.#drain(running.signal, () => finish("done", undefined)).catch((error) => finish("failed", error));
  }

  /** Abort the request in flight. Its reply is never used. */
  cancel() {
    this.#running?.abort();
    this.#running = null;
  }

  /**
   * Start afresh, for another route or other settings.
   * @param {Passage[]} [staying] They keep their notes until they are answered again.
   */
  reset(staying = []) {
    this.cancel();
    this.settled = this.#route === route() ? this.settled.again(staying) : new Settled();
    this.#route = route();
    this.#lastReplyMs = null;
  }

  /**
   * @param {AbortSignal} signal
   * @param {() => void} onEmpty Called in the same turn as the last look, so that no wake is missed.
   */
  async #drain(signal, onEmpty) {
    let waits = 0;
    let mostBlocks = MOST_BLOCKS;
    /** Blocks that the server fails on. The rest are done before the reader is told. @type {Set<string>} */
    const setAside = new Set();
    while (!signal.aborted) {
      const { batch, priority } = this.#next(mostBlocks, setAside);
      if (!batch.length && setAside.size) throw new ServerError("error");
      if (!batch.length) return onEmpty();
      if (this.#retry.at > performance.now()) {
        this.#client.report("waiting", this.#retry.error);
        await pause(this.#retry.at - performance.now(), signal);
        continue;
      }
      if (!waits) this.#client.report("working");
      try {
        await this.#send(batch, priority, signal);
        waits = 0;
        mostBlocks = Math.min(mostBlocks * 2, MOST_BLOCKS);
      } catch (error) {
        if (!(error instanceof ServerError) || signal.aborted) throw error;
        if (batch.length > 1 && (error.code === "too_large" || error.code === "error")) {
          mostBlocks = Math.ceil(batch.length / 2);
        } else if (error.code === "too_large") {
          this.#client.answered(batch, [UNCHANGED]);
        } else if (error.code === "error" && setAside.size < MOST_SET_ASIDE) {
          setAside.add(batch[0].key);
        } else if (error.retryAfter !== null || error.code === "busy" || error.code === "loading") {
          this.#retry = { at: performance.now() + Math.max(error.retryAfter ?? DEFAULT_WAIT_S, 1) * 1000, error };
          if (++waits > MOST_WAITS) throw new ServerError("gave_up");
        } else throw error;
      }
    }
  }

  /**
   * @param {number} mostBlocks
   * @param {Set<string>} setAside
   */
  #next(mostBlocks, setAside) {
    const waiting = this.#client.waiting().filter(({ key }) => !setAside.has(key));
    const near = waiting.filter((passage) => passage.near).map((passage) => ({ passage, rect: passageRect(passage) }));
    const visible = near.filter(({ rect }) => isOnScreen(rect)).map(({ passage }) => passage);
    const below = near.filter(({ rect }) => rect.top >= innerHeight).map(({ passage }) => passage);
    const priority = visible.length ? "visible" : "background";
    // From the top down, so that a paragraph which grows never moves one that the reader has begun.
    const order = visible.length ? visible : [...below, ...waiting];
    let budget = WORDS[priority];
    if (this.#lastReplyMs === null) {
      budget = WORDS.first;
    } else if (this.#lastReplyMs < CACHED_MS && this.#lastChanged) {
      budget = WORDS.remembered;
    }
    /** @type {Map<string, Passage>} */
    const batch = new Map();
    for (const passage of order) {
      if (budget <= 0 || batch.size >= mostBlocks) break;
      if (batch.has(passage.key)) continue;
      batch.set(passage.key, passage);
      budget -= passage.words;
    }
    return { batch: [...batch.values()], priority };
  }

  /**
   * @param {Passage[]} batch
   * @param {string} priority
   * @param {AbortSignal} signal
   */
  async #send(batch, priority, signal) {
    const start = performance.now();
    const { rewrites } = (await this.ask(batch, { priority, effort: "quick" }, signal)) ?? {};
    if (signal.aborted) return;
    if (!rewrites) return this.wake();
    this.#lastReplyMs = performance.now() - start;
    this.#lastChanged = rewrites.some(({ edits, breaks }) => edits.length || breaks.length);
    this.#client.answered(batch, rewrites);
  }

  /**
   * One request, out of turn.
   * @param {Passage[]} batch
   * @param {{ priority?: string, effort: "quick" | "thorough" }} how
   * @param {AbortSignal} [signal]
   * @returns {Promise<{ rewrites: import("./rewrite.js").Rewrite[], preparing: number | null } | null>} Null when the
   *   route or the settings have changed meanwhile. `preparing` is how much of the thorough model the server has so far.
   */
  async ask(batch, how, signal) {
    const { settled } = this;
    const leadIns = this.#client.leadIns();
    const blocks = batch.map((passage) => ({ ...blockOf(passage), lead_in: leadIns.get(passage) }));
    const body = { ...this.#client.settings(), blocks, page: settled.toSend(batch), ...how };
    const reply = await this.#transport.request("/v1/simplify", body, signal);
    if (signal?.aborted || this.#route !== route() || this.settled !== settled) return null;
    settled.update(reply.page);
    this.sentTo = reply.sent_to ?? this.sentTo;
    const language = typeof body.profile === "string" ? "" : String(body.profile.first_language ?? "");
    const sent = blocks.map(({ runs }) => runs);
    return { rewrites: readReply(sent, reply, language), preparing: reply.preparing ?? null };
  }
}

/** A passage as the server takes it. @param {Passage} passage */
export function blockOf(passage) {
  return {
    kind: passage.kind,
    lang: passage.lang || undefined,
    narrow: isNarrow(passage) || undefined,
    runs: passage.runs.map(({ text, locked, role }) => ({ text, locked, role: role === "text" ? undefined : role })),
  };
}
