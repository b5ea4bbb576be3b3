// The page works without this. It adds dropping a file, progress, and results that arrive in place.

const form = document.querySelector("form");
const profile = /** @type {HTMLSelectElement} */ (document.querySelector("#profile"));
const text = /** @type {HTMLTextAreaElement} */ (document.querySelector("#text"));
const file = /** @type {HTMLInputElement} */ (document.querySelector("#file"));
const remove = /** @type {HTMLButtonElement} */ (document.querySelector("#remove"));
const bar = /** @type {HTMLProgressElement} */ (document.querySelector("#progress"));
const ASK_EVERY_MS = 700;

let current = new AbortController();

/**
 * @param {string} id
 * @param {string} words
 */
function say(id, words) {
  const element = document.getElementById(id);
  if (element && element.textContent !== words) element.replaceChildren(words);
}

function showChoices() {
  say("profile-hint", profile.selectedOptions[0]?.dataset.description ?? "");
  remove.hidden = !file.files?.length;
}

function removeFile() {
  file.value = "";
  showChoices();
}

/**
 * @param {string} ticket
 * @param {AbortSignal} signal
 */
async function followProgress(ticket, signal) {
  while (!signal.aborted) {
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
    const { done } = await fetch(`progress/${ticket}`, { signal })
      .then((reply) => reply.json())
      .catch(() => ({}));
    if (signal.aborted || typeof done !== "number") continue;
    if (done > 0) bar.value = done;
    say("working", "Making it easier. Long text can take a minute.");
  }
}

/**
 * @param {Document} page
 * @param {string} pressed The id of the button that asked for it.
 */
function showResult(page, pressed) {
  const result = page.getElementById("result");
  if (!result) throw new Error("not a result");
  document.getElementById("result")?.remove();
  form?.after(result);
  document.title = page.title;
  if (file.files?.length) text.value = page.querySelector("textarea")?.value ?? text.value;
  (document.getElementById(pressed) ?? result).focus({ preventScroll: true });
  if (!pressed) result.scrollIntoView();
}

/**
 * @param {URL} address
 * @param {FormData} body
 * @param {string} pressed
 */
async function send(address, body, pressed) {
  current.abort();
  const own = (current = new AbortController());
  const ticket = [...crypto.getRandomValues(new Uint8Array(16))].map((n) => n.toString(16).padStart(2, "0")).join("");
  address.searchParams.set("ticket", ticket);
  bar.removeAttribute("value");
  bar.hidden = false;
  document.getElementById("result")?.classList.add("stale");
  say("working", file.files?.length ? "Reading your file." : "Working.");
  void followProgress(ticket, own.signal);
  let outcome = "";
  try {
    const reply = await fetch(address, { method: "POST", body, signal: own.signal });
    showResult(new DOMParser().parseFromString(await reply.text(), "text/html"), pressed);
  } catch {
    outcome = "Plainly did not answer. Check that it is still running, and try again.";
  }
  if (own !== current) return;
  own.abort();
  bar.hidden = true;
  document.getElementById("result")?.classList.remove("stale");
  say("working", outcome);
  if (outcome) document.getElementById("working")?.scrollIntoView({ block: "center" });
}

/** @param {SubmitEvent} event */
function submit(event) {
  if (!form) return;
  const address = new URL(event.submitter?.getAttribute("formaction") ?? form.action, location.href);
  if (address.searchParams.has("handout")) return;
  event.preventDefault();
  const most = Number(file.dataset.mostBytes);
  if ((file.files?.[0]?.size ?? 0) > most) {
    say("working", `That file is over ${most / 1e6} MB, which is the limit. Save only the pages that you need.`);
  } else {
    void send(address, new FormData(form), event.submitter?.id ?? "");
  }
}

/** @param {DragEvent} event */
function drag(event) {
  // The writing desk takes the files that are dropped on it.
  if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dragging", event.type === "dragover");
  if (event.type !== "drop") return;
  if (event.dataTransfer.files.length !== 1) return say("working", "Drop one file at a time.");
  file.files = event.dataTransfer.files;
  showChoices();
  form?.requestSubmit();
  bar.scrollIntoView({ block: "nearest" });
}

if (form) {
  form.addEventListener("submit", submit);
  form.addEventListener("change", showChoices);
  // The file would be used in place of what the reader has just typed.
  text.addEventListener("input", removeFile);
  remove.addEventListener("click", () => {
    removeFile();
    file.focus();
  });
  document.addEventListener("dragover", drag);
  document.addEventListener("dragleave", drag);
  document.addEventListener("drop", drag);
  // Also fires when the Back button brings the page back as it was left.
  window.addEventListener("pageshow", showChoices);
}
