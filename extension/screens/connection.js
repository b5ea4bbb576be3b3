/** Looks for the server until it is found, and says what to do meanwhile. */
import { askServer, explainError, isLocal, startCommands } from "../lib/server.js";
import { loadSettings } from "../lib/settings.js";
import { element } from "../page/dom.js";
import { catalogue, privacyPromise } from "./parts.js";

const RETRY_MS = 2000;

/**
 * @param {HTMLElement} box
 * @param {(ready: boolean) => void} onChange
 */
export function showConnection(box, onChange) {
  Object.assign(box, { className: "note", role: "status" });
  box.append(element("p", {}, "Looking for the server…"));
  let shown = "";
  let looking = new AbortController();

  async function look() {
    looking.abort();
    const { signal } = (looking = new AbortController());
    const { server } = await loadSettings();
    // /readyz is open to all. Asking for one word shows whether the key is right too.
    const error = await askServer("/readyz", undefined, signal)
      .then(() => askServer("/v1/words", { text: "hello" }, signal))
      .then(
        () => null,
        (problem) => problem,
      );
    const lines = await describe(server, error);
    if (signal.aborted) return;
    if (error && !/^(unauthorized|forbidden|not_agreed)$/.test(error.code)) {
      setTimeout(() => signal.aborted || look(), Math.max(RETRY_MS, (error.retryAfter ?? 0) * 1000));
    }
    if (shown === `${server} ${error?.code}`) return;
    shown = `${server} ${error?.code}`;
    box.classList.toggle("warning", Boolean(error));
    box.replaceChildren(...lines);
    onChange(!error);
  }

  chrome.storage.onChanged.addListener((changes) => (changes.server || changes.key || changes.agreedServer) && look());
  void look();
}

/** @type {(server: string, error: { code?: string } | null) => Promise<HTMLElement[]>} */
async function describe(server, error) {
  const line = (/** @type {(Node | string)[]} */ ...words) => element("p", {}, ...words);
  const strong = (/** @type {string} */ words) => line(element("strong", {}, words));
  if (!error) {
    const listed = await catalogue().catch(() => null);
    return [strong("The server is ready."), line(...privacyPromise(server, listed?.sent_to))];
  }
  if (error.code === "loading")
    return [
      strong("The server is starting."),
      line("The first time, this takes a few minutes. You do not need to do anything."),
    ];
  if (error.code !== "unreachable" || !isLocal(server)) return [line(await explainError(error))];
  const { inFolder, afterPip } = startCommands(server);
  const steps = [
    ["Open a terminal in Plainly’s folder. That is the folder with its README file."],
    ["Type this and press Enter:", element("code", { class: "command" }, inFolder)],
    ["Leave the terminal open. This page will find the server by itself."],
  ];
  return [
    strong("The server is not running yet."),
    element("ol", {}, ...steps.map((step) => element("li", {}, ...step))),
    line("If you installed Plainly with pip, type this instead:", element("code", { class: "command" }, afterPip)),
  ];
}
