/** Acting on a tab. The page code is put into it only when the reader asks. */

/** @import { Action, PageStatus } from "./protocol.js" */

const CANNOT_RUN = "The browser does not let Plainly change this page. Try it on a website.";
/** @type {Action[]} */
const STARTS = ["simplify", "selection", "toggle", "help", "easier", "facts"];

/**
 * @param {number} tabId
 * @param {Action} action
 * @param {number} [frameId] The frame that the reader pointed at.
 * @returns {Promise<PageStatus>}
 */
export async function act(tabId, action, frameId = 0) {
  const starts = STARTS.includes(action);
  try {
    // Nothing can be put into our own page for documents, which has the code already.
    if (starts) await inject({ tabId, frameIds: [frameId] }).catch(() => {});
    return await chrome.tabs.sendMessage(tabId, { type: "act", action }, { frameId });
  } catch {
    const state = starts ? "refused" : "off";
    return {
      state,
      message: starts ? CANNOT_RUN : "",
      changed: 0,
      wording: null,
      progress: 0,
      keyFacts: false,
      sentTo: null,
      origin: "",
      selecting: false,
      frames: [],
    };
  }
}

/**
 * The top page reaches frames of its own origin. Each other origin needs a copy, and the reader's permission.
 * @param {number} tabId
 */
export async function simplifyFrames(tabId) {
  await inject({ tabId, allFrames: true }).catch(() => {});
  await tellFrames(tabId, "simplify");
}

/** @type {(tabId: number, action: Action) => Promise<unknown>} */
export function tellFrames(tabId, action) {
  // There may be no frame to answer.
  return chrome.tabs.sendMessage(tabId, { type: "act-in-frames", action }).catch(() => {});
}

/** Load the page code while the reader is still choosing. It reads nothing until told to. @param {number} tabId */
export function prepare(tabId) {
  return inject({ tabId }).catch(() => {});
}

/** @param {chrome.scripting.InjectionTarget} target */
function inject(target) {
  return chrome.scripting.executeScript({ target, files: ["/content/load.js"], injectImmediately: true });
}
