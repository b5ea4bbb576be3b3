/** "Always on this site". Access to a site is asked for when the reader turns this on, and given back when they turn it off. */
import { loadSettings, saveSettings } from "./settings.js";
import { act } from "./tabs.js";

/** @typedef {{ tabId: number, origins: string[], always: boolean }} Wish To simplify a tab, with access to these origins. */

const SCRIPT = "always";

/** Firefox takes no port in a pattern, so the origin is checked again when a page arrives. @param {string} origin */
function patternOf(origin) {
  const { protocol, hostname } = new URL(origin);
  return `${protocol}//${hostname}/*`;
}

/** @param {...string} origins */
export function mayAccess(...origins) {
  return chrome.permissions.contains({ origins: origins.map(patternOf) });
}

/**
 * Call straight from a click: a browser asks for permission only then. Its question can close the popup, so the wish is
 * written down, and `grantWish` carries it out.
 * @param {Wish} wish
 */
export async function askFor(wish) {
  const noted = chrome.storage.session.set({ wish });
  await chrome.permissions.request({ origins: wish.origins.map(patternOf) });
  await noted;
  await grantWish();
  await chrome.storage.session.remove("wish");
}

/** For one job, after which `giveBack` is called. Call straight from a click. @param {string} origin */
export function borrow(origin) {
  // A refused wish outlives its popup, and this Allow is no answer to it.
  void chrome.storage.session.remove("wish");
  return chrome.permissions.request({ origins: [patternOf(origin)] });
}

/** Does nothing unless the reader has allowed what they last asked for. */
export function grantWish() {
  return navigator.locks.request("wish", async () => {
    const { wish } = /** @type {{ wish?: Wish }} */ (await chrome.storage.session.get("wish"));
    if (!wish || !(await mayAccess(...wish.origins))) return;
    await chrome.storage.session.remove("wish");
    if (wish.always) await saveSettings({ sites: [...new Set([...(await loadSettings()).sites, ...wish.origins])] });
    await act(wish.tabId, "simplify");
  });
}

/** @param {string} origin */
export async function removeSite(origin) {
  await saveSettings({ sites: (await loadSettings()).sites.filter((site) => site !== origin) });
  await giveBack(origin);
}

/** Give up access to an origin, unless a chosen site or the local server needs it. @param {string} origin */
export async function giveBack(origin) {
  const { sites } = await loadSettings();
  const pattern = patternOf(origin);
  const needed = [...(chrome.runtime.getManifest().host_permissions ?? []), ...sites.map(patternOf)];
  if (!needed.includes(pattern)) await chrome.permissions.remove({ origins: [pattern] });
}

/** Make the browser run our script on the chosen sites, and on no others. */
export function registerSites() {
  return navigator.locks.request(SCRIPT, async () => {
    const { sites } = await loadSettings();
    const allowed = await Promise.all(sites.map((site) => mayAccess(site)));
    const matches = [...new Set(sites.filter((_, index) => allowed[index]).map(patternOf))];
    await chrome.scripting.unregisterContentScripts();
    if (matches.length)
      await chrome.scripting.registerContentScripts([
        { id: SCRIPT, matches, js: ["content/arrive.js"], runAt: "document_end" },
      ]);
  });
}
