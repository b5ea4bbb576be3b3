/** The form in which a reader reports a wrong rewrite. Nothing leaves it until they press "Send". */
import { element, setText } from "../page/dom.js";

/**
 * @import { Transport } from "../page/transport.js"
 * @typedef {{ text: string, locked?: boolean, role?: string }} Run
 * @typedef {{ profile: unknown, blocks?: { runs: Run[] }[] }} Asked
 * @typedef {{ block: number, start: number, end: number, original: string, text: string }} Sentence
 */

export class Reporter {
  element = element("details", { hidden: "" }, element("summary", {}, "Report a wrong change"));
  #transport;
  #site;
  /** Each changed sentence's choice in the form, by its original. @type {Map<string, HTMLElement>} */
  #listed = new Map();
  #listedFor = "";
  #sentences = element("div", { class: "sentences" });
  #comment = element("textarea", { id: "comment", rows: "2", maxlength: "1000", "aria-describedby": "kept" });
  #result = element("p", { role: "status" });
  #sending = false;

  /**
   * @param {Transport} transport
   * @param {string} site
   */
  constructor(transport, site) {
    this.#transport = transport;
    this.#site = site;
    const kept =
      "This site's editors will get the sentence, your comment and this page's address. Leave out personal details.";
    const form = element(
      "form",
      {},
      element("fieldset", {}, element("legend", {}, "Which sentence is wrong?"), this.#sentences),
      element("label", { for: "comment" }, "What is wrong with it? (optional)"),
      this.#comment,
      element("p", { id: "kept" }, kept),
      element("button", {}, "Send the report"),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.#sending) void this.#send(form);
    });
    this.element.append(form, this.#result);
  }

  /** A transport that notes the changed sentences in the replies that pass through it. @returns {Transport} */
  watching() {
    return {
      request: async (path, body, signal) => {
        const reply = await this.#transport.request(path, body, signal);
        if (path === "/v1/simplify") this.#list(reply, /** @type {Asked} */ (body));
        return reply;
      },
    };
  }

  /**
   * @param {{ sentences: Sentence[] }} reply
   * @param {Asked} asked
   */
  #list({ sentences }, { profile, blocks = [] }) {
    const url = location.origin + location.pathname;
    const shown = JSON.stringify([profile, url]);
    if (this.#listedFor !== shown) {
      this.#listedFor = shown;
      this.#listed.clear();
      this.#sentences.replaceChildren();
    }
    for (const { block, start, end, original, text } of sentences) {
      const earlier = this.#listed.get(original);
      if (earlier?.textContent === text) continue;
      // The site's editors have changed its wording since it was listed.
      earlier?.remove();
      this.#listed.delete(original);
      if (original === text) continue;
      const value = JSON.stringify({ url, original, rewrite: text, runs: cut(blocks[block]?.runs ?? [], start, end) });
      const radio = element("input", { type: "radio", name: "sentence", required: "", value });
      const choice = element("label", {}, radio, element("span", {}, text));
      this.#listed.set(original, choice);
      this.#sentences.append(choice);
    }
    this.element.hidden = !this.#listed.size;
  }

  /** @param {HTMLFormElement} form */
  async #send(form) {
    const report = { ...JSON.parse(String(new FormData(form).get("sentence"))), comment: this.#comment.value };
    this.#sending = true;
    setText(this.#result, "Sending…");
    try {
      await this.#transport.request(`/v1/sites/${encodeURIComponent(this.#site)}/reports`, report);
      form.reset();
      setText(this.#result, "Thank you. Your report was sent.");
    } catch (error) {
      setText(this.#result, `Your report was not sent. ${/** @type {Error} */ (error).message || "Try again later."}`);
    }
    this.#sending = false;
  }
}

/**
 * A sentence's own runs, which tell the editors where its links are. None of the paragraph's other text is kept.
 * @param {Run[]} runs
 * @param {number} start In code points, as is `end`.
 * @param {number} end
 */
function cut(runs, start, end) {
  let next = 0;
  return runs.flatMap((run) => {
    const [at, characters] = [next, [...run.text]];
    next += characters.length;
    if (at > end || next < start) return [];
    return [{ ...run, text: characters.slice(Math.max(start - at, 0), end - at).join("") }];
  });
}
