// Copying the finished draft.

import { fill, part } from "./dom.js";
import { exported } from "./server.js";

/**
 * HTML goes to the clipboard twice: as code for a source box, and as formatted text for a visual editor.
 * @param {string} draft
 * @param {"html" | "markdown"} format
 * @param {string} caution
 */
export async function copy(draft, format, caution) {
  const spare = /** @type {HTMLTextAreaElement} */ (part("export"));
  const text = exported(draft).then((found) => found[format]);
  const blob = (/** @type {string} */ type) => text.then((written) => new Blob([written], { type }));
  const types = format === "html" ? ["text/plain", "text/html"] : ["text/plain"];
  fill(part("copied"));
  try {
    // Safari takes only a write that starts in the click, so it is given promises.
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(types.map((type) => [type, blob(type)])))]);
    spare.hidden = true;
    fill(part("copied"), `Copied as ${format === "html" ? "HTML" : "Markdown"}.${caution}`);
  } catch {
    spare.value = await text;
    spare.hidden = false;
    spare.focus();
    spare.select();
    fill(part("copied"), `Your browser would not let Plainly copy. Copy the text in this box.${caution}`);
  }
}
