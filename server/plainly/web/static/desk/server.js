// The routes that the desk calls. They count code points; everything that leaves this file counts as JavaScript does.

/**
 * @typedef {{ start: number, end: number }} Span
 * @typedef {Span & { text: string }} Replacement
 * @typedef {Span & { kind: string, text: string, message: string }} Mark
 * @typedef {Span & { source: string, rewrite: string, lost: string[], put_back: Replacement }} Change
 * @typedef {{ words: number, grade: number }} Figures
 * @typedef {{ sentences: Span[], marks: Mark[], changes: Change[], before: Figures | null, after: Figures }} Review
 * @typedef {{ suggestion: Replacement | null, reasons: string[] }} Suggested
 * @typedef {{ message: string, certainty?: string, words: string }} Doubt
 */

const { api, token } = /** @type {HTMLElement} */ (document.getElementById("desk")).dataset;

/**
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
async function call(route, body, signal) {
  const headers = new Headers(token ? { "X-Plainly-Form": token } : {});
  if (!(body instanceof FormData)) headers.set("Content-Type", "application/json");
  let reply, answer;
  try {
    const sent = body instanceof FormData ? body : JSON.stringify(body);
    reply = await fetch(api + route, { method: "POST", headers, body: sent, signal });
    answer = await reply.json();
  } catch (cause) {
    throw new Error("Plainly did not answer. Check that it is still running. Your draft is safe here.", { cause });
  }
  if (!reply.ok) throw new Error(answer.error?.message ?? `Plainly answered with error ${reply.status}.`);
  return answer;
}

/**
 * @param {string} text
 * @param {(Span | null)[]} spans
 */
function fromCodePoints(text, spans) {
  const offsets = [0];
  for (const character of text) offsets.push(offsets[offsets.length - 1] + character.length);
  for (const span of spans) if (span) [span.start, span.end] = [offsets[span.start], offsets[span.end]];
}

/**
 * @param {{ text: string, original: string | null, profile: string }} body
 * @param {AbortSignal} signal
 */
export async function review(body, signal) {
  /** @type {Review} */
  const found = await call("draft/review", body, signal);
  const { sentences, marks, changes } = found;
  fromCodePoints(body.text, [...sentences, ...marks, ...changes, ...changes.map((change) => change.put_back)]);
  return found;
}

/**
 * @param {string} text
 * @param {Span} sentence
 * @param {string} profile
 * @param {AbortSignal} signal
 */
export async function suggest(text, sentence, profile, signal) {
  const at = [...text.slice(0, sentence.start)].length;
  /** @type {Suggested} */
  const found = await call("draft/suggest", { text, at, profile, effort: "thorough" }, signal);
  fromCodePoints(text, [found.suggestion]);
  return found;
}

/**
 * @param {Change} change
 * @param {AbortSignal} signal
 * @returns {Promise<Doubt[]>}
 */
export async function check({ source, rewrite }, signal) {
  /** @type {{ reasons: { message: string, certainty: string, rewrite_span: number[] | null }[] }} */
  const { reasons } = await call("check", { source, rewrite }, signal);
  return reasons.map(({ message, certainty, rewrite_span }) => {
    return { message, certainty, words: rewrite_span ? [...rewrite].slice(...rewrite_span).join("") : "" };
  });
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
export async function open(file) {
  const form = new FormData();
  form.set("file", file);
  return (await call("draft/open", form)).text;
}

/**
 * @param {string} text
 * @returns {Promise<{ html: string, markdown: string }>}
 */
export function exported(text) {
  return call("draft/export", { text });
}
