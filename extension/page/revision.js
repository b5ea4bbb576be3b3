/** Notices that a site's editors have changed its wording, so that an open tab does not keep what they withdrew. */

const EVERY_MS = 60_000;

export class Revision {
  #ask;
  #onChange;
  /** Null when the site did not say. @type {string | null | undefined} */ #known;

  /**
   * @param {(() => Promise<string>) | undefined} ask
   * @param {() => void} onChange
   */
  constructor(ask, onChange) {
    this.#ask = ask;
    this.#onChange = onChange;
  }

  /**
   * What is on screen may stay while the site cannot be reached, but nothing is brought back on trust.
   * @param {{ inDoubt: "keep" | "forget" }} how
   */
  async check({ inDoubt }) {
    if (!this.#ask) return;
    const now = await this.#ask().catch(() => null);
    if (now === null && inDoubt === "keep") return;
    const changed = this.#known !== undefined && (now === null || now !== this.#known);
    this.#known = now;
    if (changed) this.#onChange();
  }

  /** @param {AbortSignal} signal */
  watch(signal) {
    if (!this.#ask) return;
    const look = () => document.hidden || this.check({ inDoubt: "keep" });
    const timer = setInterval(look, EVERY_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
    document.addEventListener("visibilitychange", look, { signal });
    addEventListener("focus", look, { signal });
  }
}
