/** The settings screen. */
import { exportSettings, readSettings } from "../lib/backup.js";
import { loadSettings, markWords, saveSettings } from "../lib/settings.js";
import { mayAccess, removeSite } from "../lib/sites.js";
import { button, element } from "../page/dom.js";
import { showChooser } from "./chooser.js";
import { showConnection } from "./connection.js";
import { bindSettings, byId, catalogue, followSettings, listShortcuts, profileMenu } from "./parts.js";
import { showQuiz } from "./quiz.js";
import { showServerForm } from "./server-form.js";
import { showShape } from "./shape.js";

const showProfiles = profileMenu(byId("profile"));
const showUsualShape = showShape(byId("shape"));
await showLanguages([]);
void bindSettings();
showConnection(byId("connection"), () => catalogue().then(showCatalogue, () => {}));
showQuiz(byId("quiz"));
showWordList("known", "Words I know");
showWordList("hard", "Words I find hard");
void showServerForm(byId("server"));
void listShortcuts(byId("shortcuts"));
byId("compare").addEventListener("toggle", () => byId("compare").hasAttribute("open") && showChooser(byId("chooser")));

void followSettings(async ({ sites }) => {
  const allowed = await Promise.all(sites.map((site) => mayAccess(site)));
  const names = sites.map(
    (site, index) => new URL(site).host + (allowed[index] ? "" : " (not allowed by your browser)"),
  );
  byId("no-sites").hidden = sites.length > 0;
  byId("sites").replaceChildren(...sites.map((site, index) => chip(names[index], () => removeSite(site))));
});

byId("export").addEventListener("click", async () => {
  const href = URL.createObjectURL(new Blob([exportSettings(await loadSettings())], { type: "application/json" }));
  element("a", { href, download: "plainly-settings.json" }).click();
});
byId("import").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", async () => {
  const file = byId("file").files?.[0];
  if (!file) return;
  const loading = readSettings(file).then(saveSettings);
  byId("imported").textContent = await loading.then(
    () => "Your settings are loaded.",
    ({ message }) => `${message} Nothing was changed.`,
  );
  byId("file").value = "";
});

/** @param {import("./parts.js").Catalogue} listed */
function showCatalogue(listed) {
  showProfiles(listed);
  showUsualShape(listed);
  return showLanguages(listed.first_languages);
}

/** @param {import("./parts.js").Catalogue["first_languages"]} languages */
async function showLanguages(languages) {
  const { firstLanguage } = await loadSettings();
  const named = languages.map(({ code, name, native_name }) => ({ code, name: `${name} – ${native_name}` }));
  const all = [{ code: "", name: "English, or not in this list" }, ...named];
  if (!all.some(({ code }) => code === firstLanguage)) all.push({ code: firstLanguage, name: firstLanguage });
  byId("language").replaceChildren(...all.map(({ code, name }) => element("option", { value: code }, name)));
  byId("language").value = firstLanguage;
}

/** @type {(name: "known" | "hard", title: string) => void} */
function showWordList(name, title) {
  const input = element("input", { type: "text", id: `add-${name}`, maxlength: "2000" });
  const form = element("form", { class: "row" }, input, element("button", { "aria-label": `Add to ${title}` }, "Add"));
  const list = element("ul", { class: "chips", "aria-label": title });
  byId(name).append(element("h3", {}, element("label", { for: input.id }, title)), form, list);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void markWords(input.value.split(/[,;]/), name === "known");
    input.value = "";
  });
  void followSettings((settings) => {
    const remove = (/** @type {string} */ word) => {
      input.focus();
      return saveSettings({ [name]: settings[name].filter((other) => other !== word) });
    };
    list.replaceChildren(...settings[name].toSorted().map((word) => chip(word, () => remove(word))));
  });
}

/** @type {(text: string, remove: () => void) => HTMLElement} */
function chip(text, remove) {
  return element("li", {}, button(`${text} ×`, remove, { "aria-label": `Remove ${text}` }));
}
