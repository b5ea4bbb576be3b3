/** What the server has already answered for this page, so that no text is sent twice and our output is never sent. */
import { keyOf } from "./passage.js";
import { isEditors, UNCHANGED } from "./rewrite.js";
import { DISTINCTIVE_LENGTH, write } from "./writes.js";

/**
 * @import { Passage } from "./passage.js"
 * @import { Rewrite } from "./rewrite.js"
 */

const MOST_BLOCKS = 5000;
/** A page that undoes the same rewrite this often, this quickly, wants its own text. */
const FIGHT = { rounds: 4, withinMs: 10_000 };

export class Memory {
  /** @type {Map<string, Rewrite>} */ #rewrites = new Map();
  /** The original runs, by the key of what we showed. @type {Map<string, string[]>} */ #originals = new Map();
  /** @type {Map<string, { rounds: number, at: number }>} */ #undone = new Map();
  /** Text that the page had before we wrote it anywhere. @type {Map<string, true>} */ #own = new Map();

  /** @param {Passage} passage */
  recall({ key }) {
    return (this.#undone.get(key)?.rounds ?? 0) >= FIGHT.rounds ? UNCHANGED : this.#rewrites.get(key);
  }

  /** @type {(passage: Passage, rewrite: Rewrite) => void} */
  keep({ key }, rewrite) {
    put(this.#rewrites, key, rewrite);
  }

  holdsEditorsWording() {
    return [...this.#rewrites.values()].some(
      ({ edits, sentences }) => edits.some(isEditors) || sentences.some(({ approved }) => approved),
    );
  }

  /** The reader's settings or the site's wording have changed. */
  forgetAnswers() {
    this.#rewrites.clear();
    this.#undone.clear();
  }

  /** @param {Passage} passage */
  noteShown({ kind, lang, runs, strands }) {
    const originals = runs.map((run) => run.text);
    const note = (/** @type {string[]} */ texts) => {
      if (texts.join("").length < DISTINCTIVE_LENGTH || texts.every((text, run) => text === originals[run])) return;
      const copy = runs.map((run, index) => ({ ...run, text: texts[index] }));
      put(this.#originals, keyOf({ kind, lang, runs: copy }), originals);
    };
    // A copy of an addition carries its run's original with it, but a copy of the block's text does not.
    note(strands.map(({ held, added }, run) => (added ? originals[run] : held)));
    if (runs.length === 1) note([strands[0].held + (strands[0].added?.textContent ?? "")]);
  }

  /** @param {Passage} passage */
  noteUndone({ key }) {
    const at = performance.now();
    const last = this.#undone.get(key);
    // Many copies of one text that go in the same moment are one round.
    if (last && at - last.at < 20) return;
    put(this.#undone, key, { rounds: last && at - last.at < FIGHT.withinMs / FIGHT.rounds ? last.rounds + 1 : 1, at });
  }

  /**
   * A page that clones its nodes copies our words with them. Give the copy its original back.
   * @param {import("./collect.js").Block} block
   */
  adopt(block) {
    const key = keyOf(block);
    const originals = this.#own.has(key) ? undefined : this.#originals.get(key);
    if (!originals) put(this.#own, key, true);
    originals?.forEach((original, index) => {
      const run = block.runs[index];
      if (!run.node || run.locked || run.node.data !== run.text) return;
      write(run.node, original, original);
      run.text = original;
    });
  }
}

/** @type {<T>(map: Map<string, T>, key: string, value: T) => void} */
function put(map, key, value) {
  map.set(key, value);
  if (map.size > MOST_BLOCKS) map.delete(/** @type {string} */ (map.keys().next().value));
}
