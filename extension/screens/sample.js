/** Draws the server's reply for one block of one run, with its lines, lists, bold words and notes. */
import { element } from "../page/dom.js";

/**
 * Offsets count code points.
 * @typedef {{ start: number, end: number }} Span
 * @typedef {object} Reply
 * @property {{ runs: { text: string }[] }[]} blocks
 * @property {(Span & { kind: string, colon: boolean })[]} layout
 * @property {Span[]} standouts
 * @property {{ after: number, term: string, meaning: string }[]} notes
 */

/** @param {Reply} reply */
export function drawSample({ blocks, layout, standouts, notes }) {
  const letters = [...blocks[0].runs[0].text];
  const text = (/** @type {number} */ from, /** @type {number} */ to) => letters.slice(from, to).join("");
  const sentenceEnds = notes
    .filter(({ after }) => !layout.some(({ start, end }) => start <= after && after <= end))
    .map(({ after }) => ({ start: after, end: after, kind: "line", colon: false }));
  const last = { start: letters.length, end: letters.length, kind: "line", colon: false };
  const breaks = [...layout, ...sentenceEnds, last].sort((a, b) => a.start - b.start);

  return breaks.flatMap(({ start: to, end, colon }, index) => {
    const { end: from = 0, kind = "line" } = breaks[index - 1] ?? {};
    if (from >= to) return [];
    const line = element("span", { class: kind });
    let done = from;
    for (const bold of standouts.filter((span) => span.start < to && span.end > from)) {
      const [first, next] = [Math.max(bold.start, done), Math.min(bold.end, to)];
      line.append(text(done, first), element("b", {}, text(first, next)));
      done = next;
    }
    line.append(text(done, to), colon ? ":" : "");
    const own = notes.filter(({ after }) => to <= after && after <= end);
    return [line, ...own.map(({ term, meaning }) => element("span", { class: "meaning" }, `${term}: ${meaning}`))];
  });
}
