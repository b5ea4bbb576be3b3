/** The way to the server. */

/**
 * POSTs `body`, as JSON unless it is a form, or GETs when there is none. Resolves to the reply, or rejects with a `ServerError`.
 * @typedef {{ request(path: string, body?: object, signal?: AbortSignal): Promise<any> }} Transport
 */

const TIMEOUT_MS = 120_000;
/** For replies without our error format, such as a proxy's. @type {Record<number, string>} */
const CODES = { 401: "unauthorized", 403: "forbidden", 413: "too_large", 429: "busy", 502: "unreachable", 503: "busy" };

export class ServerError extends Error {
  /**
   * @param {string} code The server's own code, or "unreachable", "timeout" or "not_plainly".
   * @param {string} [message]
   * @param {number | null} [retryAfter] In seconds.
   */
  constructor(code, message = "", retryAfter = null) {
    super(message);
    this.code = code;
    this.retryAfter = retryAfter;
  }
}

/**
 * @param {string} server An address with no slash at the end.
 * @param {Record<string, string>} [headers]
 * @returns {Transport}
 */
export function httpTransport(server, headers = {}) {
  return {
    async request(path, body, signal) {
      const isJson = body && !(body instanceof FormData);
      const timeout = AbortSignal.timeout(TIMEOUT_MS);
      const response = await fetch(server + path, {
        method: body ? "POST" : "GET",
        headers: isJson ? { ...headers, "Content-Type": "application/json" } : headers,
        body: isJson ? JSON.stringify(body) : body,
        signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
        credentials: "omit",
        // A redirect would take the text somewhere that the reader never agreed to.
        redirect: "error",
        referrerPolicy: "strict-origin",
      }).catch(() => {
        signal?.throwIfAborted();
        throw new ServerError(timeout.aborted ? "timeout" : "unreachable");
      });
      const reply = await response.json().catch(() => null);
      signal?.throwIfAborted();
      if (response.ok && reply) return reply;
      const code = reply?.error?.code ?? CODES[response.status] ?? (response.status >= 500 ? "error" : "not_plainly");
      throw new ServerError(code, reply?.error?.message, seconds(response.headers.get("Retry-After")));
    },
  };
}

/**
 * A page in the back/forward cache loses its connections without being told. This asks again when the page is back.
 * @type {(transport: Transport) => Transport}
 */
export function resuming(transport) {
  return {
    async request(path, body, signal) {
      for (;;) {
        const [attempt, listening] = [new AbortController(), new AbortController()];
        const back = new Promise((resolve) => {
          const leave = () => {
            attempt.abort();
            addEventListener("pageshow", resolve, { once: true });
          };
          addEventListener("pagehide", leave, { signal: listening.signal });
        });
        try {
          return await transport.request(path, body, AbortSignal.any([attempt.signal, signal ?? []].flat()));
        } catch (error) {
          if (!attempt.signal.aborted) throw error;
          await back;
          signal?.throwIfAborted();
        } finally {
          listening.abort();
        }
      }
    },
  };
}

/** @param {string | null} header A number of seconds, or a date. */
function seconds(header) {
  if (!header) return null;
  const wait = /^\d+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000;
  return Number.isFinite(wait) ? Math.max(wait, 0) : null;
}
