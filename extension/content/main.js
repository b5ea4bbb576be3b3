/** Joins the page code to the extension: its settings, its server and its buttons. */
import { preferencesOf } from "../lib/reader.js";
import { messagesFor } from "../lib/server.js";
import { loadSettings, markWords, onSettings, saveSettings } from "../lib/settings.js";
import { Simplifier } from "../page/index.js";
import { isCutOff, relay } from "./relay.js";

/** @import { Action, FromPage, PageStatus, ToPage } from "../lib/protocol.js" */

/** Smaller frames are counters, buttons and "I am not a robot" boxes. */
const LEAST_FRAME = { width: 250, height: 120 };
const isTop = window === window.top;
/** Filled in place, because the wording depends on the server's address. @type {Record<string, string>} */
const messages = {};
let wasOn = false;

const simplifier = new Simplifier({
  name: "extension",
  transport: relay,
  quiet: !isTop,
  messages,
  onStatus() {
    send({ type: "status", status: pageStatus() });
    if (!wasOn) includeFrames();
    wasOn = isOn() && !simplifier.selectionOnly;
  },
  onWord: (word, known) => void markWords([word], known),
  onFold: (folded) => void saveSettings({ folded }),
});

/** @param {import("../lib/settings.js").Settings} settings */
function apply(settings) {
  Object.assign(messages, messagesFor(settings));
  simplifier.update(preferencesOf(settings));
}

const ready = loadSettings().then(apply);
onSettings(apply);

/** @type {Record<Action, () => unknown>} */
const ACTIONS = {
  simplify: () => {
    wasOn = false;
    return simplifier.start({ takeOver: true });
  },
  selection: () => simplifier.start({ takeOver: true, selection: true }),
  toggle: () => (simplifier.status.changed || isOn() ? ACTIONS.restore() : ACTIONS.simplify()),
  cancel: () => simplifier.cancel(),
  original: () => simplifier.showOriginal(),
  restore: () => simplifier.close(),
  help: () => begin().then(() => simplifier.openHelp()),
  easier: () => begin().then(() => simplifier.easier()),
  facts: () => (simplifier.status.keyFacts ? simplifier.hideKeyFacts() : begin().then(showKeyFacts)),
  status: () => {},
};

/** @param {Action} action */
export const perform = (action) => ready.then(ACTIONS[action]);

chrome.runtime.onMessage.addListener((/** @type {ToPage} */ { type, action }, _, respond) => {
  if (type === "act-in-frames" && !isTop) void perform(action);
  if (type !== "act") return false;
  void perform(action).then(() => respond(pageStatus()));
  return true;
});

document.addEventListener("load", ({ target }) => target instanceof HTMLIFrameElement && includeFrames(), true);

// A page in the back/forward cache misses changes to the settings, and its tab's badge was cleared.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted || isCutOff()) return;
  void loadSettings().then(apply);
  send({ type: "status", status: pageStatus() });
});

async function begin() {
  if (!isOn() && !simplifier.status.changed) await ACTIONS.simplify();
}

/** The popup is answered at once, and the box fills by itself. */
function showKeyFacts() {
  void simplifier.showKeyFacts();
}

function isOn() {
  return /^(working|waiting|done)$/.test(simplifier.status.state);
}

function includeFrames() {
  if (isOn() && !simplifier.selectionOnly && pageStatus().frames.length) send({ type: "frames" });
}

/** @param {FromPage} message */
function send(message) {
  if (isTop && !isCutOff()) chrome.runtime.sendMessage(message).catch(() => {});
}

/** @returns {PageStatus} */
function pageStatus() {
  const foreign = [...document.querySelectorAll("iframe")].filter(
    (frame) =>
      !frame.contentDocument &&
      /^https?:/.test(frame.src) &&
      frame.clientWidth >= LEAST_FRAME.width &&
      frame.clientHeight >= LEAST_FRAME.height,
  );
  const frames = [...new Set(foreign.map((frame) => new URL(frame.src).origin))];
  return { ...simplifier.status, origin: location.origin, selecting: simplifier.selectionOnly, frames };
}
