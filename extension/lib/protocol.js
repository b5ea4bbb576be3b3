/**
 * Every message between the extension's parts.
 *
 * @typedef {"simplify" | "selection" | "toggle" | "cancel" | "original" | "restore" | "help" | "easier" | "facts" | "status"} Action
 *   "original" keeps the label on the page; "restore" takes everything away.
 * @typedef {{ type: "act" | "act-in-frames", action: Action }} ToPage "act" is answered with a PageStatus.
 * @typedef {import("../page/index.js").Status & { origin: string, selecting: boolean, frames: string[] }} PageStatus
 *   `frames` lists the other origins that the page shows in frames.
 * @typedef {{ type: "status", status: PageStatus } | { type: "arrived" } | { type: "frames" }} FromPage
 *   "arrived": a page has opened on a chosen site. "frames": the page has frames of other origins to simplify.
 *
 * A request to the server takes a port of its own. Closing the port aborts it.
 * @typedef {{ path: string, body?: object }} PortRequest
 * @typedef {{ reply: any } | { error: { code: string, message: string, retryAfter: number | null } }} PortReply
 */

export const SERVER_PORT = "server";
/** All that a page's script may ask the server for. */
export const PAGE_ROUTES = ["/v1/simplify", "/v1/words", "/v1/key-facts"];
