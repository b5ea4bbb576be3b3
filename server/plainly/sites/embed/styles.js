/** The control has its own background, so its contrast holds on any page. Sites can set the three custom properties. */
export const CONTROL = `
:host { display: block; margin: 12px 0; }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
.control {
  --accent: var(--plainly-accent, #0b5c4d); --paper: var(--plainly-background, #fffdf7);
  color: var(--plainly-text, #1b1f23); color-scheme: light;
  font-size: max(1em, 16px); line-height: 1.5; text-align: left; direction: ltr; overflow-wrap: anywhere;
}
.options, .control > p:not(:empty) {
  max-width: 40em; margin-top: 8px; padding: 12px; border: 1px solid #5f6b76; border-radius: 8px; background: var(--paper);
}
p { margin: 8px 0 0; }
p:empty { margin: 0; }
.row { display: flex; flex-wrap: wrap; gap: 4px 8px; align-items: center; }
.options .row + p + .row { margin-top: 12px; }
.row label, legend, form > label { font-weight: bold; }
button, select, textarea {
  max-width: 100%; min-height: 44px; padding: 6px 12px; border: 1px solid #5f6b76; border-radius: 6px;
  background: var(--paper); color: inherit; font: inherit;
}
button, summary { color: var(--accent); cursor: pointer; }
button.main { border-color: var(--paper); background: var(--accent); color: var(--paper); font-weight: bold; }
button:hover, summary:hover { text-decoration: underline; }
button[aria-disabled=true] { cursor: not-allowed; }
:focus-visible { outline: 3px solid var(--accent); outline-offset: 2px; }
button.main:focus-visible { box-shadow: 0 0 0 7px var(--paper); }
summary { padding: 8px 0; }
form { display: grid; gap: 8px; }
form p { margin: 0; }
form button { justify-self: start; }
textarea { width: 100%; }
fieldset { min-width: 0; margin: 0; padding: 0; border: 0; }
.sentences { max-height: 15em; overflow: auto; }
.sentences label { display: flex; gap: 8px; padding: 6px; }
input { flex: none; width: 24px; height: 24px; margin: 0; accent-color: var(--accent); }
@media print { :host { display: none; } }
`;
