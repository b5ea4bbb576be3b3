/** The toolbar button's panel. */
import { openDocument, showsPdf } from "../lib/documents.js";
import { explainError } from "../lib/server.js";
import { loadSettings } from "../lib/settings.js";
import { askFor, mayAccess, removeSite } from "../lib/sites.js";
import { act, prepare } from "../lib/tabs.js";
import { setText } from "../page/dom.js";
import { bindSettings, byId, catalogue, followSettings, privacyPromise, profileMenu } from "./parts.js";
import { showShape } from "./shape.js";

/** @import { FromPage, PageStatus } from "../lib/protocol.js" */

const [activeTab] = await chrome.tabs.query({ active: true, currentWindow: true });
const { id: tabId = -1, url = "" } = activeTab;
const origin = /^https?:/.test(url) ? new URL(url).origin : null;
/** Origins of frames that we may not read yet. @type {string[]} */
let closedFrames = [];

/** @param {PageStatus} status */
function show({ state, message, changed, progress, selecting, frames, keyFacts }) {
  const focused = document.activeElement;
  const busy = state === "working" || state === "waiting";
  const on = changed > 0 || busy || state === "done";
  byId("simplify").hidden = on && state !== "failed" && state !== "stopped" && !selecting;
  byId("simplify").classList.toggle("main", !on);
  byId("restore").hidden = !on;
  byId("selection").hidden = on && !selecting;
  byId("cancel").hidden = byId("progress").hidden = !busy;
  byId("progress").setAttribute("value", String(progress));
  setText(byId("facts"), `${keyFacts ? "Hide" : "Show"} what I need to know`);
  setText(byId("status"), message);
  if (focused?.hasAttribute("hidden")) byId(on ? "restore" : "simplify").focus();
  void offerFrames(on ? frames : []);
}

/** @param {string[]} frames */
async function offerFrames(frames) {
  const allowed = await Promise.all(frames.map((frame) => mayAccess(frame)));
  closedFrames = frames.filter((_, index) => !allowed[index]);
  byId("frames").hidden = !closedFrames.length;
  setText(byId("frames"), `Also simplify the part from ${closedFrames.map((frame) => new URL(frame).host).join(", ")}`);
}

async function showTab() {
  show(await act(tabId, "status"));
  if (!(await showsPdf(activeTab))) return void prepare(tabId);
  for (const id of ["simplify", "selection", "facts", "site"]) byId(id).hidden = true;
  byId("pdf").hidden = false;
}

/** @param {import("../lib/settings.js").Settings} settings */
async function showAlways({ sites }) {
  byId("always").checked = origin !== null && sites.includes(origin) && (await mayAccess(origin));
}

for (const action of /** @type {const} */ (["simplify", "selection", "restore", "cancel", "facts"])) {
  byId(action).addEventListener("click", async () => show(await act(tabId, action)));
}
byId("frames").addEventListener("click", () => askFor({ tabId, origins: closedFrames, always: false }));
byId("always").addEventListener("change", async () => {
  if (!origin) return;
  await (byId("always").checked ? askFor({ tabId, origins: [origin], always: true }) : removeSite(origin));
  await showAlways(await loadSettings());
});
byId("pdf").addEventListener("click", () => openDocument(activeTab, url));
byId("file").addEventListener("click", () => openDocument(activeTab));
byId("settings").addEventListener("click", () => chrome.runtime.openOptionsPage());
chrome.runtime.onMessage.addListener((/** @type {FromPage} */ message, { tab }) => {
  if (message.type === "status" && tab?.id === tabId) show(message.status);
});

byId("site").hidden = !origin;
void bindSettings();
void followSettings(showAlways);
const showers = [profileMenu(byId("profile")), showShape(byId("shape"))];
const shown = showTab();
const listed = await catalogue().catch(async (error) => {
  byId("profiles").hidden = true;
  await shown;
  if (!byId("status").textContent) setText(byId("status"), await explainError(error));
});
if (listed) showers.forEach((showListed) => showListed(listed));
await shown;
byId("where").append(...privacyPromise((await loadSettings()).server, listed?.sent_to));
