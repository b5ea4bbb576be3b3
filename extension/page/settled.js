/** What a page has settled so far: its words, its own terms, its notes and its country. The server keeps none of it. */

/**
 * @import { Passage } from "./passage.js"
 * @typedef {{ noted?: string[], defined?: object, country?: string | null }} PageState
 */

/** @type {[RegExp, string][]} */
const COUNTRIES = [
  [/\.(uk|scot|wales|cymru)$/, "uk"],
  [/\.ie$/, "ie"],
  [/\.(gov|mil|us)$/, "us"],
  [/\.(ca|quebec)$/, "ca"],
  [/\.au$/, "au"],
];

/** @param {string} host */
export function countryOf(host) {
  return COUNTRIES.find(([ending]) => ending.test(host))?.[1];
}

export class Settled {
  #state;

  /** @param {PageState} [state] */
  constructor(state = {}) {
    const country = countryOf(location.hostname);
    this.#state = { ...state, ...(country && { country }) };
  }

  get country() {
    return this.#state.country ?? undefined;
  }

  /**
   * For other settings on the same page. What the page says of itself still holds.
   * @param {Passage[]} staying
   */
  again(staying) {
    const { defined, country } = this.#state;
    return new Settled({ defined, country, noted: notedIn(staying) });
  }

  /** A passage that is asked for again may have its own notes again. @param {Passage[]} batch */
  toSend(batch) {
    const own = notedIn(batch);
    return { ...this.#state, noted: this.#state.noted?.filter((term) => !own.includes(term)) };
  }

  /** @param {PageState} state From a reply. */
  update(state) {
    this.#state = { ...this.#state, ...state };
  }
}

/** @param {Passage[]} passages */
function notedIn(passages) {
  return passages.flatMap(({ notes }) => notes.map(({ headword }) => headword.toLowerCase()));
}

/** Which page this is. A link to a heading is the same page; "#/step-2" is not. */
export function route() {
  return location.pathname + location.search + (/^#!?\//.test(location.hash) ? location.hash : "");
}
