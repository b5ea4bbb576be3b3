/** The style sheets. Sizes are in pixels because a page can set the rem to anything. */

/** See-through, so that marks suit light and dark pages and the text keeps its own colour. */
export const MARKS = `
::highlight(plainly-changed) { background-color: rgb(0 130 220 / 0.15); }
::highlight(plainly-hard) { background-color: rgb(255 180 0 / 0.24); }
::highlight(plainly-omitted) { background-color: rgb(128 128 128 / 0.25); }
::highlight(plainly-current), ::highlight(plainly-spoken) { background-color: #ffe27a; color: #1b1b1b; }
::highlight(plainly-found) { background-color: rgb(0 170 110 / 0.25); }
::highlight(plainly-standout) { text-shadow: 0.03em 0 0 currentColor, -0.03em 0 0 currentColor; }
`;

/** In em, because these follow the page's own text. The page's rules for a block's children must not reach them. */
export const LAYOUT = `
plainly-text, plainly-break, plainly-item, plainly-bullet, plainly-gap, plainly-space { all: unset !important; }
plainly-text, plainly-break { display: contents !important; }
plainly-break br { display: inline !important; }
plainly-item::before { content: ""; float: left; width: 1.5em; height: var(--plainly-height, 1px); }
plainly-bullet {
  display: inline-block !important; width: 1em !important; margin-left: -1em !important; padding-top: 0.25em !important;
  text-indent: 0 !important; white-space: pre !important; font-weight: bold !important; font-style: normal !important;
}
plainly-gap { display: block !important; height: 0.8em !important; overflow: hidden !important; }
plainly-space { display: inline-block !important; height: calc(0.5lh + 0.75em) !important; }
@media print { plainly-item::before { clear: left; } }
`;

export const FACTS = `
:host { all: initial !important; display: flow-root !important; }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
section {
  max-width: 42em; margin: 16px 0 24px; padding: 12px 18px 14px; border: 2px solid #0b5c4d; border-radius: 10px;
  background: #fffdf7; color: #1b1f23; font-family: system-ui, Arial, sans-serif; direction: ltr; overflow-wrap: anywhere;
  scroll-margin: 24px;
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
button.go { min-height: 28px; padding: 0; border: 0; text-decoration: underline; }
:focus-visible { outline: 3px solid #0b5c4d; outline-offset: 1px; }
@media print { button { display: none; } }
`;

/** The text keeps the page's colour, so it has the page's contrast. */
export const NOTES = `
:host { all: unset !important; display: flow-root !important; user-select: none !important; }
div {
  width: fit-content; margin: 0.25em 0 0.5em; padding: 0.1em 0.6em; border-left: 3px solid rgb(225 160 0 / 0.8);
  background: rgb(128 128 128 / 0.08); font-family: system-ui, Arial, sans-serif; font-size: max(0.84em, 14px);
  font-weight: normal; font-style: normal; line-height: 1.5; text-indent: 0; text-align: left; text-transform: none;
  direction: ltr; white-space: normal;
}
p { margin: 0; }
b { font-weight: 600; }
`;

const PANEL = `
:host { all: initial !important; display: contents !important; }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
.panel {
  --ink: #1b1f23; --paper: #fffdf7; --line: #5f6b76; --accent: #0b5c4d; --soft: #e7f3ef;
  position: fixed; z-index: 2147483647; margin: 0; overflow: auto; direction: ltr;
  border: 1px solid var(--line); border-radius: 10px; box-shadow: 0 2px 12px rgb(0 0 0 / 0.25);
  background: var(--paper); color: var(--ink); font: 16px/1.5 system-ui, Arial, sans-serif; overflow-wrap: anywhere;
}
p, h2, dl, dd { margin: 0; }
.actions { display: flex; flex-wrap: wrap; gap: 6px; }
button {
  min-height: 36px; padding: 4px 10px; border: 1px solid var(--line); border-radius: 6px;
  background: var(--paper); color: var(--accent); font: inherit; cursor: pointer;
}
button:hover { background: var(--soft); }
:focus-visible { outline: 3px solid var(--accent); outline-offset: 1px; }
@media (prefers-color-scheme: dark) {
  .panel { --ink: #f1f1ec; --paper: #20252b; --line: #9aa6b1; --accent: #8fdcc8; --soft: #2c3c39; color-scheme: dark; }
}
`;

export const LABEL = `${PANEL}
.panel { right: 10px; bottom: 10px; max-width: min(480px, 100% - 20px); max-height: 60%; padding: 8px 10px; display: grid; gap: 6px; }
.panel.top { top: 10px; bottom: auto; }
.panel.small { padding: 0; border: 0; overflow: visible; }
.small p { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
.small progress, .small button:not(.fold) { display: none; }
.fold { margin-left: auto; }
progress { position: absolute; left: 10px; bottom: 0; width: calc(100% - 20px); height: 8px; accent-color: var(--accent); }
.tint, .ruler { position: fixed; z-index: 2147483646; pointer-events: none; }
.tint { inset: 0; mix-blend-mode: multiply; }
.ruler {
  left: 0; right: 0; top: 35%; height: 48px; translate: 0 -50%;
  border-block: 2px solid rgb(128 128 128 / 0.8); box-shadow: 0 0 0 100vmax rgb(0 0 0 / 0.12);
}
@media (forced-colors: active) { .tint { display: none; } }
@media print { .tint, .ruler, button, progress { display: none; } .panel { position: static; box-shadow: none; } }
`;

export const CARD = `${PANEL}
.panel { inset: auto; width: min(400px, 100% - 16px); padding: 12px 14px; font-size: 17px; }
.panel > * + * { margin-top: 8px; }
.panel:focus-visible { outline-offset: -1px; outline-width: 2px; }
header { display: flex; gap: 8px; align-items: start; justify-content: space-between; }
header button { flex: none; }
h2 { font-size: 20px; line-height: 1.3; padding-top: 5px; }
dt { font-weight: bold; font-size: 15px; }
dd + dt { margin-top: 6px; }
button { font-size: 16px; }
p:empty { margin: 0; }
.steps { padding-top: 8px; border-top: 1px solid var(--line); }
@media print { .panel { display: none; } }
`;
