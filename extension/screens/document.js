/** A PDF or Word file as a page. The reader's server takes out the text, and it is then simplified like any other page. */
import { perform } from "../content/main.js";
import { askServer, explainError, isLocal } from "../lib/server.js";
import { loadSettings } from "../lib/settings.js";
import { borrow, giveBack, mayAccess } from "../lib/sites.js";
import { setText } from "../page/dom.js";
import { download, DownloadError } from "./download.js";
import { byId, catalogue } from "./parts.js";

/** Nothing else in a reply becomes an element, and only a list's numbering is kept of its attributes. */
const TAGS = /^(h[1-6]|p|br|ul|ol|li|table|thead|tbody|tr|th|td)$/;
const NUMBERING = /^(start|type|value)$/;

const address = URL.parse(decodeURIComponent(location.hash.slice(1)));
/** Counts the files opened, so that a slow one cannot replace a later one. */
let turn = 0;
let again = () => {};

/** @param {() => Promise<File>} getFile */
async function open(getFile) {
  const mine = ++turn;
  again = () => void open(getFile);
  byId("allow").hidden = byId("retry").hidden = true;
  setText(byId("status"), "Reading the file…");
  try {
    const file = await getFile();
    again = () => void open(async () => file);
    const body = new FormData();
    body.append("file", file);
    const { html } = await askServer("/v1/read", body);
    if (mine === turn) await show(file.name, html);
  } catch (error) {
    if (mine === turn) await fail(error);
  }
}

/** @type {(name: string, html: string) => Promise<void>} */
async function show(name, html) {
  await perform("restore");
  document.title = `${name} – Plainly`;
  byId("heading").hidden = true;
  byId("text").replaceChildren(...copies(new DOMParser().parseFromString(html, "text/html").body));
  byId("text").focus({ preventScroll: true });
  setText(byId("status"), `This is the text of ${name}, without its pictures.`);
  setText(byId("choose"), "Choose another file");
  await perform("simplify");
  await perform("facts");
}

/** @type {(parent: Node) => (Node | string)[]} */
function copies(parent) {
  return [...parent.childNodes].flatMap(
    /** @returns {(Node | string)[]} */ (node) => {
      if (node instanceof Text) return [node.data];
      if (!(node instanceof HTMLElement && TAGS.test(node.localName))) return [];
      const copy = document.createElement(node.localName);
      for (const { name, value } of node.attributes) if (NUMBERING.test(name)) copy.setAttribute(name, value);
      copy.append(...copies(node));
      return [copy];
    },
  );
}

/** @param {unknown} error */
async function fail(error) {
  const refused = error instanceof DownloadError && error.blocked;
  if (refused && address && !(await mayAccess(address.origin))) {
    setText(
      byId("status"),
      `Plainly needs your permission to get this file from ${address.host}. It will give the permission back afterwards.`,
    );
    setText(byId("allow"), `Get the file from ${address.host}`);
    byId("allow").hidden = false;
    return;
  }
  setText(byId("status"), error instanceof DownloadError ? error.message : await explainError(error));
  byId("retry").hidden = /^(bad_input|too_large)$/.test(Object(error).code);
}

/** @param {File | undefined} file */
function openChosen(file) {
  if (!file) return;
  byId("source").hidden = true;
  void open(async () => file);
}

byId("allow").addEventListener("click", async () => {
  if (!address || !(await borrow(address.origin))) {
    return setText(byId("status"), "Plainly did not get the file. You can save it, then choose it here.");
  }
  await open(() => download(address));
  await giveBack(address.origin);
});
byId("retry").addEventListener("click", () => again());
byId("choose").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", () => {
  openChosen(byId("file").files?.[0]);
  byId("file").value = "";
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  openChosen(event.dataTransfer?.files[0]);
});

if (address && /^https?:$/.test(address.protocol)) {
  byId("source").setAttribute("href", address.href);
  byId("source").hidden = false;
  void open(() => download(address));
} else {
  const why = address ? "Your browser does not let Plainly take this file from its tab. " : "";
  setText(byId("status"), `${why}Choose the file, or drop it on this page.`);
}

const { server } = await loadSettings();
const sentTo = (await catalogue().catch(() => null))?.sent_to;
const place = isLocal(server) ? "stays on this computer" : `is sent to ${new URL(server).host}`;
setText(byId("where"), `The file ${place}, and is not kept.${sentTo ? ` Its text is sent to ${sentTo}.` : ""}`);
