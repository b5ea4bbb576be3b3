/** What Plainly must not read, and what it may read but must not change. */

/** Never read, and not seen by the reader, so a sentence carries on past it. */
export const UNSEEN = [
  "head, script, style, noscript, template, datalist", // not text
  "img, svg, wbr, rt, rp, input[type=hidden]", // pictures and hints that sit inside a sentence
  "plainly-label, plainly-card, plainly-facts, plainly-text", // our own
].join();

/** Never read. It also ends the block, so that the words on each side are not joined. */
export const UNREAD = [
  "input, textarea, select, option", // what the reader types or picks, and what a form submits
  "[contenteditable]:not([contenteditable=false]), [role=textbox], [role=searchbox], [role=combobox]", // editors
  "nav, [role=navigation], [role=menu], [role=menubar], [role=tablist], [role=toolbar]", // laid out to fit exactly
  "pre, canvas, video, audio, object", // not prose
  "[data-plainly=off i]", // the site said so
].join();

/** Read, so that the sentence around it makes sense, and never changed. */
export const LOCKED = [
  "a[href], [role=link], button, [role=button]", // other pages and people refer to these by name
  "code, kbd, samp, var, tt, math, mjx-container, .katex, .MathJax, sup, sub", // notation
  "abbr, time, data, output, address, cite, q", // names, values and quotations
  // On the root these only keep translators from breaking a framework, which Plainly does not do.
  ":is([translate=no i], .notranslate):not(html, body)",
].join();

export const EMPHASIS = "b, strong, em, i, mark, u";
export const TERM = "dfn";

/** An icon font draws a word such as "home" as a picture. */
const ICON_FONT = /^[^,]*((?<!lex)icon|awesome|material symbols|icomoon)/i;
const AMOUNT = /^[^\p{L}\d]*([A-Z]{3}\s?)?\d[^\p{L}]*(([kmp]|bn|am|pm|[A-Z]{3})[^\p{L}\d]*)?$/u;
const LONGEST_AMOUNT = 40;

/** @param {CSSStyleDeclaration} style */
export function isIcon(style) {
  return ICON_FONT.test(style.fontFamily);
}

/**
 * A number or amount in a text node of its own is how scripts show a value that they will change.
 * @param {string} text
 */
export function isLiveValue(text) {
  const value = text.trim();
  return value.length <= LONGEST_AMOUNT && AMOUNT.test(value);
}
