/** The switches for layout, meanings and bold. Each shows the profile's own choice until the reader makes another. */
import { loadSettings, saveSettings } from "../lib/settings.js";
import { element } from "../page/dom.js";
import { followSettings } from "./parts.js";

/**
 * @import { Settings } from "../lib/settings.js"
 * @import { Catalogue } from "./parts.js"
 */

const LAYOUTS = { none: "Leave them whole", lists: "Make lists", lines: "Make lists and short lines" };

/**
 * @param {HTMLElement} box
 * @returns {(listed: Catalogue) => void}
 */
export function showShape(box) {
  /** @type {Catalogue["profiles"]} */
  let profiles = [];
  const options = Object.entries(LAYOUTS).map(([value, text]) => element("option", { value }, text));
  const layout = element("select", {}, ...options);
  const [notes, bold] = [element("input", { type: "checkbox" }), element("input", { type: "checkbox" })];
  box.append(
    element("label", { class: "field" }, "Long sentences", layout),
    element("label", { class: "switch" }, notes, "Show meanings on the page"),
    element("label", { class: "switch" }, bold, "Make amounts, dates and key words stand out"),
  );

  /** @param {Settings} settings */
  function usualFor({ profile }) {
    const own = profiles.find(({ name }) => name === profile);
    return { layout: own?.layout, explain: own?.explain, standOut: own?.stand_out };
  }

  /** @param {Settings} settings */
  function show(settings) {
    const usual = usualFor(settings);
    const [explain, standOut] = [settings.explain ?? usual.explain, settings.standOut ?? usual.standOut];
    layout.value = settings.layout ?? usual.layout ?? "";
    Object.assign(notes, { checked: explain === "notes", indeterminate: explain === undefined });
    Object.assign(bold, { checked: standOut, indeterminate: standOut === undefined });
  }

  /** @type {(name: "layout" | "explain" | "standOut", value: unknown) => Promise<void>} */
  async function choose(name, value) {
    await saveSettings({ [name]: value === usualFor(await loadSettings())[name] ? null : value });
  }

  layout.addEventListener("change", () => choose("layout", layout.value));
  notes.addEventListener("change", () => choose("explain", notes.checked ? "notes" : "card"));
  bold.addEventListener("change", () => choose("standOut", bold.checked));
  void followSettings(show);
  return (listed) => {
    profiles = listed.profiles;
    void loadSettings().then(show);
  };
}
