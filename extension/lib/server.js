/** The reader's server. Every request that the extension makes goes through here. */
import { explain, MESSAGES } from "../page/messages.js";
import { httpTransport, ServerError } from "../page/transport.js";
import { loadSettings } from "./settings.js";

/** @import { Settings } from "./settings.js" */

/** @param {string} server */
export function isLocal(server) {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(server).hostname);
}

/** @type {import("../page/transport.js").Transport["request"]} */
export async function askServer(path, body, signal) {
  const { server, key, agreedServer } = await loadSettings();
  if (!isLocal(server) && agreedServer !== server) throw new ServerError("not_agreed");
  return httpTransport(server, key ? { Authorization: `Bearer ${key}` } : {}).request(path, body, signal);
}

/** The extension cannot know how Plainly was installed, so it gives the command for each way. @param {string} server */
export function startCommands(server) {
  const { port } = new URL(server);
  const option = port && port !== "8765" ? ` --port ${port}` : "";
  return { inFolder: `scripts/start${option}`, afterPip: `plainly serve${option}` };
}

/**
 * @param {string} server
 * @param {string | null} [sentTo] The other machine that the server passes text on to.
 */
export function whereTextGoes(server, sentTo) {
  const hosts = [!isLocal(server) && new URL(server).host, sentTo].filter(Boolean);
  return hosts.length
    ? `The text of the page is sent to ${hosts.join(", and on to ")}.`
    : "The text stays on this computer.";
}

/** What to tell someone who can start the server and change the settings. @param {Settings} settings */
export function messagesFor({ server }) {
  const { inFolder, afterPip } = startCommands(server);
  return {
    unreachable: isLocal(server)
      ? `Plainly’s server is not running. Open a terminal in Plainly’s folder and type “${inFolder}”. If you installed it with pip, type “${afterPip}”.`
      : `Plainly cannot reach ${new URL(server).host}. Check your connection, and the server address in Plainly’s settings.`,
    unauthorized: "The server needs the right key. Type it in Plainly’s settings.",
    forbidden: "The server did not let Plainly in. Check the address and key in Plainly’s settings.",
    not_plainly: "That address is not a Plainly server. Check it in Plainly’s settings.",
    not_found: "That address is not a Plainly server. Check it in Plainly’s settings.",
    not_agreed: "The server is not on this computer. Agree to use it in Plainly’s settings first.",
  };
}

/** @param {unknown} error */
export async function explainError(error) {
  return explain(error, { ...MESSAGES, ...messagesFor(await loadSettings()) });
}
