// The draft outlasts a reload or an ended login in the tab's own storage, which the browser empties when it closes.

/** @typedef {{ text: string, original: string | null, profile: string }} Draft */

const KEY = `plainly-desk ${document.getElementById("desk")?.dataset.writer}`;

/** @param {Draft} draft */
export function keep(draft) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(draft));
  } catch {
    // Storage is off or full. The desk works without it.
  }
}

/** @returns {Draft | null} */
export function kept() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}
