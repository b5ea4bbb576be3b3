/** What the reader is told when something is in the way, by error code. Each says what to do. */

/** @type {Record<string, string>} */
export const MESSAGES = {
  unreachable: "Plainly cannot reach its server. Try again later.",
  timeout: "The server took too long. Try again.",
  loading: "Plainly is still starting. Please wait. It will try again by itself.",
  busy: "Plainly is busy. Please wait. It will try again by itself.",
  gave_up: "Plainly is still busy. Try again in a few minutes.",
  unauthorized: "The server did not let Plainly in. Try again later.",
  forbidden: "The server did not let Plainly in. Try again later.",
  not_plainly: "Plainly did not understand the server's answer. Try again later.",
  error: "Something went wrong. Try again.",
  opted_out: "This site has asked Plainly not to change its pages.",
  other_active: "Plainly is already on for this page.",
  reload: "Plainly was updated. Reload this page to use it again.",
  no_selection: "Select some text first. Plainly does not read what you type in a form.",
  no_voice: "This computer has no English voice. Add one in its speech settings.",
};

/**
 * @param {unknown} error
 * @param {Record<string, string>} messages
 */
export function explain(error, messages) {
  const { code, message } = /** @type {{ code?: string, message?: string }} */ (error);
  if (typeof code !== "string") {
    console.error(error);
    return messages.error;
  }
  return Object.hasOwn(messages, code) ? messages[code] : message || messages.error;
}
