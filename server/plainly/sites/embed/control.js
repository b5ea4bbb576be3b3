/** The "Make this easier to read" control. The code that changes the page is fetched only when a reader asks. */
import { adoptStyles, button, element, setText } from "../page/dom.js";
import { activeSimplifier, onActiveChange, optedOut } from "../page/presence.js";
import { httpTransport } from "../page/transport.js";
import { Reporter } from "./reporter.js";
import { CONTROL } from "./styles.js";

/**
 * @import { Display, Simplifier, Status } from "../page/index.js"
 * @typedef {{ name: string, label: string, description: string, layout: string, display: Display }} Profile
 */

const NAME = "site";
const REMEMBERED = { profile: "plainly-profile", layout: "plainly-layout" };
const FOLDED = "plainly-folded";
const LAYOUTS = { none: "As the page has it", lists: "With lists", lines: "With lists and short lines" };

/**
 * @param {HTMLScriptElement} tag
 * @param {string} server
 */
export async function install(tag, server) {
  if (document.readyState === "loading") await new Promise((go) => addEventListener("DOMContentLoaded", go));
  if (optedOut() || document.querySelector("plainly-control")) return;
  const { site, profiles = "", target } = tag.dataset;
  if (!site) return console.error("Plainly: the script tag needs data-site.");
  const control = new Control(server, site, profiles.split(/[\s,]+/).filter(Boolean));
  const chosen = target && document.querySelector(target);
  if (!chosen && document.body.contains(tag)) tag.after(control.host);
  else (chosen || document.querySelector("main") || document.body).prepend(control.host);
  await control.resume();
}

class Control {
  host = document.createElement("plainly-control");
  #transport;
  #site;
  #offered;
  #reporter;
  /** @type {Simplifier | null} */ #simplifier = null;
  /** @type {Profile[]} */ #profiles = [];
  #isOn = false;
  #toggle = button("Make this easier to read", () => (this.#isOn ? this.#stop() : this.#start()), { class: "main" });
  #choice = element("select", { id: "profile", "aria-describedby": "about" });
  #layout = element("select", { id: "layout" });
  #facts = button("What you need to know", () => this.#toggleFacts(), { "aria-expanded": "false" });
  #about = element("p", { id: "about" });
  #options = element("div", { class: "options", hidden: "" });
  #note = element("p", { role: "status" });

  /**
   * @param {string} server
   * @param {string} site
   * @param {string[]} offered Profiles' names, the default first. Empty offers them all.
   */
  constructor(server, site, offered) {
    this.#transport = httpTransport(server, { "X-Plainly-Site": site });
    this.#site = site;
    this.#offered = offered;
    this.#reporter = new Reporter(this.#transport, site);
    const row = (/** @type {string} */ name, /** @type {HTMLElement} */ field) =>
      element("div", { class: "row" }, element("label", { for: field.id }, name), field);
    this.#layout.append(...Object.entries(LAYOUTS).map(([value, name]) => element("option", { value }, name)));
    this.#options.append(row("Written for", this.#choice), this.#about, row("Layout", this.#layout));
    this.#options.append(this.#reporter.element);
    this.#choice.addEventListener("change", () => {
      this.#layout.value = this.#profile.layout;
      this.#applyChoice();
    });
    this.#layout.addEventListener("change", () => this.#applyChoice());
    this.host.lang = "en";
    this.host.dataset.plainly = "off";
    const root = this.host.attachShadow({ mode: "open" });
    adoptStyles(root, CONTROL);
    const group = { class: "control", role: "group", "aria-label": "Easier reading" };
    root.append(
      element("div", group, element("div", { class: "row" }, this.#toggle, this.#facts), this.#options, this.#note),
    );
    onActiveChange(() => this.#giveWay());
    this.#giveWay();
  }

  /** Go on as on the reader's last page in this tab. */
  async resume() {
    const [name, layout] = Object.values(REMEMBERED).map((key) => inTab((storage) => storage.getItem(key)));
    if (name) await this.#start(name, layout);
  }

  /** The reader's own extension comes first. */
  #giveWay() {
    const taken = ![null, NAME].includes(activeSimplifier());
    this.#toggle.ariaDisabled = this.#facts.ariaDisabled = String(taken);
    setText(this.#note, taken ? "Your Plainly extension is already making this page easier to read." : "");
  }

  /**
   * @param {string} [remembered] A profile's name.
   * @param {string | null} [layout]
   */
  async #start(remembered, layout) {
    if (this.#toggle.ariaDisabled === "true") return;
    this.#show(true);
    setText(this.#note, "");
    try {
      const [{ Simplifier }] = await Promise.all([import("../page/index.js"), this.#listProfiles()]);
      this.#simplifier ??= new Simplifier({
        name: NAME,
        transport: this.#reporter.watching(),
        preferences: { readAloud: true, folded: JSON.parse(inTab((storage) => storage.getItem(FOLDED)) ?? "null") },
        onFold: (folded) => inTab((storage) => storage.setItem(FOLDED, String(folded))),
        revision: async () => (await this.#transport.request(`/v1/sites/${this.#site}/revision`, {})).revision,
        onStatus: (status) => this.#follow(status),
      });
    } catch {
      this.#show(false);
      return setText(this.#note, "This is not working just now. Try again later.");
    }
    if (!this.#isOn) return;
    if (this.#profiles.some(({ name }) => name === remembered)) this.#choice.value = String(remembered);
    if (remembered) this.#layout.value = layout && layout in LAYOUTS ? layout : this.#profile.layout;
    this.#applyChoice();
    this.#show(true);
    await this.#simplifier.start();
  }

  async #toggleFacts() {
    if (this.#facts.ariaExpanded === "true") return this.#simplifier?.hideKeyFacts();
    if (!this.#isOn) await this.#start();
    if (this.#isOn) await this.#simplifier?.showKeyFacts();
  }

  #stop() {
    this.#simplifier?.close();
    this.#follow({ state: "off", message: "", keyFacts: false });
  }

  async #listProfiles() {
    if (this.#profiles.length) return;
    /** @type {{ profiles: Profile[], sent_to: string | null }} */
    const { profiles: all, sent_to: sentTo } = await this.#transport.request("/v1/profiles");
    if (sentTo) this.#reporter.element.before(element("p", {}, `The text of this page is sent to ${sentTo}.`));
    const offered = this.#offered.flatMap((name) => all.filter((profile) => profile.name === name));
    if (offered.length < this.#offered.length) console.warn("Plainly: data-profiles names a profile that is unknown.");
    this.#profiles = offered.length ? offered : all;
    this.#choice.replaceChildren(...this.#profiles.map(({ name, label }) => element("option", { value: name }, label)));
    this.#layout.value = this.#profile.layout;
  }

  get #profile() {
    return this.#profiles[this.#choice.selectedIndex];
  }

  #applyChoice() {
    const { name, description, display } = this.#profile;
    const layout = this.#layout.value;
    setText(this.#about, description);
    this.#simplifier?.update({ profile: layout === this.#profile.layout ? name : { base: name, layout }, display });
    this.#remember(true);
  }

  /** @param {boolean} on */
  #remember(on) {
    const chosen = { [REMEMBERED.profile]: this.#choice.value, [REMEMBERED.layout]: this.#layout.value };
    for (const [key, value] of Object.entries(chosen))
      inTab((storage) => (on ? storage.setItem(key, value) : storage.removeItem(key)));
    if (!on) inTab((storage) => storage.removeItem(FOLDED));
  }

  /**
   * The label on the page has buttons of its own, and announces progress.
   * @param {Pick<Status, "state" | "message" | "keyFacts">} status
   */
  #follow({ state, message, keyFacts }) {
    const on = !["off", "refused", "original"].includes(state);
    this.#show(on);
    this.#remember(on);
    this.#facts.ariaExpanded = String(keyFacts);
    if (state === "refused") setText(this.#note, message);
  }

  /** @param {boolean} on */
  #show(on) {
    this.#isOn = on;
    setText(this.#toggle, on ? "Show the original page" : "Make this easier to read");
    this.#options.hidden = !(on && this.#profiles.length);
  }
}

/**
 * Session storage is never sent anywhere, and ends with the tab. Browsers that block it throw.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function inTab(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}
