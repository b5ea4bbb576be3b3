/** The style sheets of the label and the card. Sizes start from pixels, because a page can set the rem to anything. */

/** A window that is small, or zoomed in. */
export const SMALL_WINDOW = "(max-width: 760px), (max-height: 500px)";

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
  min-height: 36px; padding: 4px 10px; border: 1px solid var(--line); border-radius: 6px; cursor: pointer;
  background: var(--paper); color: var(--accent); font: inherit; letter-spacing: inherit; word-spacing: inherit;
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
  left: 0; right: 0; top: 35%; height: 32px; translate: 0 -50%; forced-color-adjust: none;
  border-inline: 6px solid #14917a; box-shadow: 0 0 0 100vmax rgb(110 110 110 / 0.2);
}
@media (forced-colors: active) { .tint { display: none; } }
@media print { .tint, .ruler, button, progress { display: none; } .panel { position: static; box-shadow: none; } }
`;

export const CARD = `${PANEL}
.panel {
  inset: auto; width: min(27em, 100% - 16px); max-height: calc(100% - 16px); padding: 0 14px;
  font-size: calc(17px * var(--size)); scroll-padding-block: 56px;
}
.panel > :not(header, :empty) { margin-top: 8px; }
.panel:focus-visible { outline-offset: -1px; outline-width: 2px; }
header {
  position: sticky; top: 0; display: flex; gap: 8px; align-items: center; padding-top: 10px; background: var(--paper);
}
header button { flex: none; }
h2 { flex: 1; font-size: 1.2em; line-height: 1.3; }
dl > div + div { margin-top: 4px; }
dt, dd { display: inline; }
dt { font-weight: bold; font-size: 0.9em; }
dt::after { content: ": "; }
dd bdi { font-size: 1.1em; }
dd bdi[dir=rtl] { letter-spacing: 0; }
button { font-size: 16px; line-height: 1.3; }
.steps { position: sticky; bottom: 0; padding-block: 8px; border-top: 1px solid var(--line); background: var(--paper); }
@media ${SMALL_WINDOW} {
  .panel { width: min(44em, 100% - 16px); font-size: calc(16px * min(var(--size), 1.1)); }
  button { min-height: 32px; padding: 2px 8px; font-size: 15px; }
  header, .steps { padding-top: 6px; }
  .panel > :not(header, :empty) { margin-top: 4px; }
}
@media print { .panel { display: none; } }
`;
