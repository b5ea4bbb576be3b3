/** PDF and Word files. A browser lets nothing change its PDF viewer, so they open in a page of our own. */

/** The links that get a menu item. */
export const DOCUMENT_LINKS = ["pdf", "PDF", "docx"].flatMap((type) => [`*://*/*.${type}`, `*://*/*.${type}?*`]);

/** @param {chrome.tabs.Tab} tab */
export async function showsPdf({ id = -1, url = "", title = "" }) {
  if (!/^(https?|file|blob):/.test(url)) return false;
  const asking = { target: { tabId: id }, func: () => document.contentType, injectImmediately: true };
  // Firefox's viewer takes no script, and nor does a file on this computer.
  const [frame] = await chrome.scripting.executeScript(asking).catch(() => []);
  if (frame?.result) return frame.result === "application/pdf";
  return [new URL(url).pathname, title].some((name) => /\.pdf$/i.test(name));
}

/**
 * @param {chrome.tabs.Tab} beside
 * @param {string} [address] Without one, the page asks for a file.
 */
export function openDocument({ index }, address = "") {
  return chrome.tabs.create({ url: `/screens/document.html#${encodeURIComponent(address)}`, index: index + 1 });
}
