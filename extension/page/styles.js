/** The styles of what Plainly puts among the page's own text. */

/** See-through, so that marks suit light and dark pages and the text keeps its own colour. */
export const MARKS = `
::highlight(plainly-changed) { background-color: rgb(0 130 220 / 0.11); }
::highlight(plainly-hard) { background-color: rgb(255 180 0 / 0.1); }
::highlight(plainly-omitted) { background-color: rgb(128 128 128 / 0.25); }
::highlight(plainly-current), ::highlight(plainly-spoken) { background-color: #ffe27a; color: #1b1b1b; }
::highlight(plainly-found) { background-color: rgb(0 170 110 / 0.25); }
::highlight(plainly-standout) { text-shadow: 0.03em 0 0 currentColor, -0.03em 0 0 currentColor; }
`;

/**
 * In em, because these follow the page's own text. The page's rules for a block's children must not reach them.
 * A line that wraps should leave no word alone, where it would look like a line of its own.
 */
export const LAYOUT = `
plainly-text, plainly-break, plainly-item, plainly-bullet, plainly-gap, plainly-space { all: unset !important; }
plainly-text, plainly-break { display: contents !important; }
:has(> plainly-text > [kind=line]) { text-wrap-style: pretty; }
plainly-break br { display: inline !important; }
plainly-item::before { content: ""; float: left; width: 1.5em; height: var(--plainly-height, 1px); }
plainly-bullet {
  display: inline-block !important; width: 1em !important; margin-left: -1em !important; padding-top: 0.25em !important;
  text-indent: 0 !important; white-space: pre !important; font-weight: bold !important; font-style: normal !important;
}
plainly-gap { display: block !important; height: 0.8em !important; overflow: hidden !important; }
plainly-space { display: inline-block !important; height: calc(0.5lh + 0.65em) !important; }
@media print { plainly-item::before { clear: left; } }
`;

/** Sizes start from pixels, because a page can set the rem to anything. */
export const FACTS = `
:host { all: initial !important; display: flow-root !important; }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
section {
  max-width: 42em; margin: 16px 0 24px; padding: 12px 18px 14px; border: 2px solid #0b5c4d; border-radius: 10px;
  background: #fffdf7; color: #1b1f23; font-family: system-ui, Arial, sans-serif; direction: ltr; overflow-wrap: anywhere;
  text-wrap-style: pretty; scroll-margin: 24px;
}
header { display: flex; gap: 12px; align-items: start; justify-content: space-between; margin-bottom: 8px; }
h2, h3, p, ul { margin: 0; }
h2 { font-size: 1.25em; }
h3 { font-size: 0.9em; color: #0b5c4d; }
ul { padding-left: 1.4em; list-style: disc; }
.facts { padding: 0; list-style: none; }
.facts > li { padding-bottom: 6px; }
.facts > li:has(h3), [role=status] { padding-top: 8px; border-top: 1px solid #c9d1ce; }
button {
  flex: none; min-height: 36px; padding: 4px 10px; border: 1px solid #5f6b76; border-radius: 6px;
  background: none; color: #0b5c4d; font: inherit; font-size: 0.9em; letter-spacing: inherit; cursor: pointer;
}
.facts > li > p:nth-last-child(2) { display: inline; margin-right: 0.6em; }
button.go { min-height: 28px; padding: 0; border: 0; text-decoration: underline; }
:focus-visible { outline: 3px solid #0b5c4d; outline-offset: 1px; }
@media print { button { display: none; } }
`;

/** Fainter than the text where that is near black, and otherwise in its colour, so the contrast stays enough. */
export const NOTES = `
:host { all: unset !important; display: flow-root !important; user-select: none !important; }
div {
  display: flex; flex-wrap: wrap; column-gap: 1.6em; margin: 0.3em 0 0.6em; padding-left: 0.6em;
  border-left: 2px solid rgb(225 160 0 / 0.55); color: oklch(from currentColor max(l, 0.42) c h);
  font-family: system-ui, Arial, sans-serif; font-size: max(0.8em, 14px);
  font-weight: normal; font-style: normal; line-height: 1.5; text-indent: 0; text-align: left; text-transform: none;
  direction: ltr; white-space: normal;
}
p { margin: 0; }
b { font-weight: 600; }
bdi { display: inline-block; }
`;
