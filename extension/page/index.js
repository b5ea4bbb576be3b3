/**
 * Simplifies the page that it runs in. This is the only module that code outside this folder should import.
 *
 * It is shared by the extension and the site owners' script, so it uses no extension API, no inline style sheet and
 * no HTML parsing, and it works under a strict Content Security Policy.
 *
 *     const simplifier = new Simplifier({
 *       transport: httpTransport("https://plainly.example", { "X-Plainly-Site": siteId }),
 *       preferences: { profile: "l2-b1" },
 *       onStatus: ({ state, message }) => {},
 *     });
 *     await simplifier.start(); // visible text first, the rest as the reader scrolls
 *     await simplifier.showKeyFacts(); // the "What you need to know" box; hideKeyFacts() closes it
 *     simplifier.showOriginal(); // the label stays, and offers the way back
 *     simplifier.close(); // the DOM is as it was
 *
 * Two copies may meet in one page. `activeSimplifier()` and `onActiveChange()` tell each about the other.
 */
export { activeSimplifier, onActiveChange, optedOut } from "./presence.js";
export { Simplifier } from "./simplifier.js";
export { httpTransport, ServerError } from "./transport.js";

/**
 * @typedef {object} Options
 * @property {import("./transport.js").Transport} transport
 * @property {Partial<Preferences>} [preferences]
 * @property {string} [name] What `activeSimplifier()` calls this copy. The extension's is "extension".
 * @property {boolean} [quiet] Show the label only once there is a change to own up to.
 * @property {Record<string, string>} [messages] Replaces the wording in messages.js, by error code.
 * @property {() => Promise<string>} [revision] Asks for a value that changes whenever the site's editors change
 *   anything. When it has, the page is simplified afresh.
 * @property {(status: Status) => void} [onStatus]
 * @property {(folded: boolean) => void} [onFold] The reader folded or unfolded the label.
 * @property {(word: string, known: boolean) => void} [onWord] The reader said that they know a word, or that it is
 *   hard. Store that, then call `update` with the new profile. Without it, the card has neither button.
 */

/**
 * @typedef {object} Preferences
 * @property {string | Record<string, unknown>} profile A profile's name, or a base with personal settings.
 * @property {boolean} keyPoints Let the server leave sentences out.
 * @property {boolean} marks Mark changed and hard words.
 * @property {boolean} wholePage Do not wait for the reader to scroll.
 * @property {boolean} readAloud Offer "Read aloud" in the label.
 * @property {boolean} folded The reader has hidden the label. A small window folds it anyway.
 * @property {Display} display Reading aids.
 */

/**
 * A profile's `display`, as GET /v1/profiles gives it. Absent or null leaves the page's own.
 * @typedef {object} Display
 * @property {number | null} [font_size] Times the page's own size.
 * @property {number | null} [line_height] The least height, as a multiple of the font size.
 * @property {number | null} [letter_spacing] In em.
 * @property {number | null} [word_spacing] In em.
 * @property {number | null} [line_length] In characters.
 * @property {string | null} [background] A pale CSS colour, which takes the place of white.
 * @property {boolean | null} [ruler]
 */

/**
 * @typedef {object} Status
 * @property {State} state
 * @property {string} message What to tell the reader. The label shows it too.
 * @property {number} changed How many blocks now differ from the original.
 * @property {"automatic" | "editor" | "mixed" | "notes" | null} wording Whose changes those are. With "notes", meanings
 *   were added and the text is the original.
 * @property {number} progress From 0 to 1, over the text that is near the screen.
 * @property {boolean} keyFacts Whether the "What you need to know" box is open.
 * @property {string | null} sentTo Another machine that the server has passed the text to.
 */

/**
 * "waiting" is for a busy or loading server. "done" lasts until the reader scrolls or the page changes. "refused"
 * means that the site has opted out, or that another copy is active.
 * @typedef {"off" | "working" | "waiting" | "done" | "stopped" | "failed" | "original" | "refused"} State
 */
