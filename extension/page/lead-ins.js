/** The text that leads into each list. `formats/lead_ins.py` does the same for the server's own HTML. */

/** @import { Passage } from "./passage.js" */

const MAX_LEAD_IN = 400;

/**
 * @param {Passage[]} passages In reading order.
 * @param {Set<Passage>} sendable Only these may be a lead-in.
 * @returns {Map<Passage, string>}
 */
export function leadIns(passages, sendable) {
  const found = new Map();
  let leadIn = "";
  for (const passage of passages) {
    const leads = passage.source.text.trimEnd().endsWith(":");
    if (passage.kind !== "item") {
      const text = leads && sendable.has(passage) ? passage.source.text.replace(/\s+/g, " ").trim() : "";
      leadIn = text.length <= MAX_LEAD_IN ? text : "";
    } else if (leadIn) {
      found.set(passage, leadIn);
      // The order of the passages does not show where an inner list ends.
      if (leads) leadIn = "";
    }
  }
  return found;
}
