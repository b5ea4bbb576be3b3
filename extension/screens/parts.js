/** Small pieces that more than one screen uses. */
import { presetOf } from "../lib/reader.js";
import { askServer, whereTextGoes } from "../lib/server.js";
import { loadSettings, onSettings, saveSettings } from "../lib/settings.js";
import { element } from "../page/dom.js";

/**
 * @import { Settings } from "../lib/settings.js"
 * @import { Profile } from "../lib/reader.js"
 * @typedef {{ profiles: Profile[], first_languages: { code: string, name: string, native_name: string }[], sent_to?: string | null }} Catalogue
 */

/** Most useful first. */
const SHORTCUTS = ["toggle", "selection", "help", "easier"];

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** Now, and whenever they change. @param {(settings: Settings) => void} show */
export async function followSettings(show) {
  onSettings(show);
  show(await loadSettings());
}

/** Tie each control with a `data-setting` to that setting. */
export function bindSettings() {
  const controls = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[data-setting]"));
  const bound = [...controls].map((control) => {
    const name = /** @type {keyof Settings} */ (control.dataset.setting);
    const property = control.type === "checkbox" ? "checked" : "value";
    control.addEventListener("change", () => saveSettings({ [name]: control[property] }));
    return (/** @type {Settings} */ settings) => Object.assign(control, { [property]: settings[name] });
  });
  return followSettings((settings) => bound.forEach((show) => show(settings)));
}

/** @returns {Promise<Catalogue>} */
export function catalogue() {
  return askServer("/v1/profiles");
}

/** @param {Profile} profile */
export async function chooseProfile(profile) {
  await saveSettings(presetOf(profile, await loadSettings()));
}

/** @type {(server: string, sentTo?: string | null) => (Node | string)[]} */
export function privacyPromise(server, sentTo) {
  return [
    `${whereTextGoes(server, sentTo)} Plainly does not read what you type in a form, or a list of your answers. `,
    element("a", { href: "privacy.html", target: "_blank" }, "Your privacy"),
  ];
}

/**
 * Until the server has listed its profiles, the menu holds only the reader's own. The quiz's switch goes with it, since both set a level.
 * @param {HTMLElement & { value: string }} menu
 * @returns {(listed: Catalogue) => void}
 */
export function profileMenu(menu) {
  /** @type {Catalogue["profiles"]} */
  let profiles = [];
  const show = (/** @type {Settings} */ { profile, quiz }) => {
    const own = profiles.some(({ name }) => name === profile) ? [] : [{ name: profile, label: profile }];
    menu.replaceChildren(...[...own, ...profiles].map(({ name, label }) => element("option", { value: name }, label)));
    menu.value = profile;
    byId("use-quiz").hidden = !Object.keys(quiz).length;
  };
  menu.addEventListener("change", () => {
    const chosen = profiles.find(({ name }) => name === menu.value);
    if (chosen) void chooseProfile(chosen);
  });
  void followSettings(show);
  return (listed) => {
    profiles = listed.profiles;
    void loadSettings().then(show);
  };
}

/** The keys that the browser really gave us, which the reader may have changed. @param {HTMLElement} list */
export async function listShortcuts(list) {
  const commands = (await chrome.commands.getAll()).filter(({ shortcut, description }) => shortcut && description);
  commands.sort((a, b) => SHORTCUTS.indexOf(String(a.name)) - SHORTCUTS.indexOf(String(b.name)));
  list.replaceChildren(
    ...commands.map(({ shortcut = "", description }) =>
      element("li", {}, element("kbd", {}, shortcut), ` ${description}`),
    ),
  );
}
