/** Relays requests to the server, and handles menus and shortcuts. It keeps no state: the browser stops it when idle. */
import { DOCUMENT_LINKS, openDocument, showsPdf } from "./lib/documents.js";
import { PAGE_ROUTES, SERVER_PORT } from "./lib/protocol.js";
import { askServer } from "./lib/server.js";
import { loadSettings, saveSettings } from "./lib/settings.js";
import { grantWish, registerSites } from "./lib/sites.js";
import { act, simplifyFrames, tellFrames } from "./lib/tabs.js";

/** @import { Action, FromPage, PageStatus, PortRequest } from "./lib/protocol.js" */

/** Any call to the browser restarts its 30 s idle timer. */
const KEEP_AWAKE_MS = 2000;
/** @type {Record<string, string>} */
const BADGES = { working: "…", waiting: "…", done: "on", stopped: "on", failed: "!", refused: "!" };
/** What frames do when the top page enters a state. @type {Record<string, Action>} */
const FRAMES_FOLLOW = { off: "restore", original: "original", stopped: "cancel" };

chrome.runtime.onInstalled.addListener(async ({ reason }) => {
  await chrome.contextMenus.removeAll();
  chrome.contextMenus.create({ id: "toggle", title: "Simplify this page, or show the original", contexts: ["page"] });
  chrome.contextMenus.create({ id: "selection", title: "Simplify the selected text", contexts: ["selection"] });
  chrome.contextMenus.create({
    id: "easier",
    title: "Make this paragraph easier still",
    contexts: ["page", "selection"],
  });
  chrome.contextMenus.create({
    id: "document",
    title: "Simplify the linked document",
    contexts: ["link"],
    targetUrlPatterns: DOCUMENT_LINKS,
  });
  await registerSites();
  const { format } = await chrome.storage.local.get("format");
  if (reason !== "install" || format) return;
  await saveSettings({});
  await chrome.tabs.create({ url: "/screens/welcome.html" });
});

chrome.runtime.onStartup.addListener(registerSites);
chrome.permissions.onAdded.addListener(registerSites);
chrome.permissions.onAdded.addListener(grantWish);
chrome.permissions.onRemoved.addListener(registerSites);
chrome.storage.onChanged.addListener((changes) => changes.sites && registerSites());

chrome.commands.onCommand.addListener((command, tab) => run(tab, /** @type {Action} */ (command)));
chrome.contextMenus.onClicked.addListener(({ menuItemId, frameId, linkUrl }, tab) => {
  if (menuItemId !== "document")
    void run(tab, /** @type {Action} */ (menuItemId), menuItemId === "toggle" ? 0 : frameId);
  else if (tab) void openDocument(tab, linkUrl);
});

chrome.runtime.onMessage.addListener((/** @type {FromPage} */ message, { tab, frameId, url }) => {
  if (tab?.id === undefined || frameId !== 0) return;
  if (message.type === "arrived") void arrived(tab, url ?? "");
  if (message.type === "frames") void simplifyFrames(tab.id);
  if (message.type === "status") {
    showBadge(tab.id, message.status);
    const action = FRAMES_FOLLOW[message.status.state];
    if (action) void tellFrames(tab.id, action);
  }
});

chrome.runtime.onConnect.addListener((port) => {
  if (port.name !== SERVER_PORT) return;
  const request = new AbortController();
  port.onDisconnect.addListener(() => request.abort());
  port.onMessage.addListener(async (/** @type {PortRequest} */ { path, body }) => {
    if (!PAGE_ROUTES.includes(path)) return port.disconnect();
    const awake = setInterval(() => chrome.runtime.getPlatformInfo(), KEEP_AWAKE_MS);
    const answer = await askServer(path, body, request.signal).then(
      (reply) => ({ reply }),
      ({ code, message, retryAfter = null }) => ({ error: { code, message, retryAfter } }),
    );
    clearInterval(awake);
    if (!request.signal.aborted) port.postMessage(answer);
  });
});

/** @type {(tab: chrome.tabs.Tab | undefined, action: Action, frameId?: number) => Promise<void>} */
async function run(tab, action, frameId) {
  if (tab?.id === undefined) return;
  if (await showsPdf(tab)) return void openDocument(tab, tab.url);
  let status = await act(tab.id, action, frameId);
  // A frame of the page's own origin is handled by the top page.
  if (frameId && !status.origin) status = await act(tab.id, action);
  if (status.state !== "refused") return;
  showBadge(tab.id, status);
  // A refusal leaves no label on the page, so the popup gives the reason.
  await chrome.action.openPopup().catch(() => {});
}

/** @type {(tab: chrome.tabs.Tab, url: string) => Promise<void>} */
async function arrived(tab, url) {
  const isChosen = (await loadSettings()).sites.includes(new URL(url).origin);
  if (isChosen && !(await showsPdf(tab))) await act(Number(tab.id), "simplify");
}

/** @type {(tabId: number, status: PageStatus) => void} */
function showBadge(tabId, { state, message }) {
  const text = BADGES[state] ?? "";
  // The tab may have closed.
  void Promise.allSettled([
    chrome.action.setBadgeText({ tabId, text }),
    chrome.action.setBadgeBackgroundColor({ tabId, color: text === "!" ? "#a4262c" : "#0b5c4d" }),
    chrome.action.setTitle({ tabId, title: message ? `Plainly: ${message}` : "Plainly" }),
  ]);
}
