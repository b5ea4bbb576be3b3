/** Reads aloud, a sentence at a time, with a voice on this computer. Other voices would send the text away. */
import { passageRect } from "./geometry.js";

/** @import { Passage } from "./passage.js" */

const VOICES_LOAD_MS = 1000;

export class Speech {
  #turn = 0;
  /** Held so that it is not collected before its end event. @type {SpeechSynthesisUtterance | null} */
  #utterance = null;
  /** Not every browser sends an event for an utterance that it cancels. */
  #interrupt = () => {};

  /**
   * @param {string} text
   * @returns {Promise<boolean>} Whether it was spoken to the end. Rejects when there is no voice.
   */
  async say(text) {
    this.stop();
    return this.#speak(text, this.#turn);
  }

  /**
   * Read from the top of the screen to the end of the page.
   * @param {() => Passage[]} passages
   * @param {(places: StaticRangeInit[]) => void} onSentence
   */
  async read(passages, onSentence) {
    this.stop();
    const turn = this.#turn;
    const readable = (/** @type {Passage} */ { element, lang }) => element.checkVisibility() && /^(en\b|$)/i.test(lang);
    let passage = passages().find((each) => readable(each) && passageRect(each).bottom > 0);
    while (passage) {
      const position = passages().indexOf(passage);
      // Cut again before each sentence: the rewrite may arrive while the passage is being read.
      for (let index = 0, sentence; (sentence = sentencesOf(passage)[index]); index++) {
        onSentence(sentence.places);
        if (!(await this.#speak(sentence.text, turn))) return;
      }
      const now = passages().indexOf(passage);
      passage = passages()
        .slice((now < 0 ? position : now) + 1)
        .find(readable);
    }
  }

  stop() {
    this.#turn++;
    if (this.#utterance) speechSynthesis.cancel();
    this.#utterance = null;
    this.#interrupt();
  }

  /** @type {(text: string, turn: number) => Promise<boolean>} */
  async #speak(text, turn) {
    const voice = await localVoice();
    if (turn !== this.#turn) return false;
    if (!voice) throw Object.assign(new Error("no voice"), { code: "no_voice" });
    const utterance = (this.#utterance = new SpeechSynthesisUtterance(text));
    Object.assign(utterance, { voice, lang: voice.lang, rate: 0.9 });
    return new Promise((resolve) => {
      utterance.addEventListener("end", () => resolve(turn === this.#turn));
      this.#interrupt = () => resolve(false);
      utterance.addEventListener("error", this.#interrupt);
      speechSynthesis.speak(utterance);
    });
  }
}

async function localVoice() {
  if (!globalThis.speechSynthesis) return undefined;
  if (!speechSynthesis.getVoices().length) {
    await new Promise((resolve) => {
      speechSynthesis.addEventListener("voiceschanged", resolve, { once: true });
      setTimeout(resolve, VOICES_LOAD_MS);
    });
  }
  const english = [...speechSynthesis.getVoices()].filter((voice) => voice.localService && /^en\b/i.test(voice.lang));
  return (
    english.find((voice) => voice.default) ?? english.find((voice) => voice.lang === navigator.language) ?? english[0]
  );
}

/** The sentences as they are on screen now. @param {Passage} passage */
function sentencesOf(passage) {
  const pieces = passage.pieces();
  // Line ends in the source are only spaces. Ours are pauses, but the segmenter would end a sentence at them.
  const texts = pieces.map(({ text, pause }) => (pause ? "\n" : text.replace(/\s/g, " ")));
  const whole = texts.join("");
  const segments = new Intl.Segmenter("en", { granularity: "sentence" }).segment(whole.replaceAll("\n", " "));
  return [...segments]
    .filter(({ segment }) => /[\p{L}\p{N}]/u.test(segment))
    .map(({ segment, index }) => {
      let start = 0;
      const places = pieces.flatMap(({ node }, piece) => {
        const startOffset = Math.max(index - start, 0);
        const endOffset = Math.min(index + segment.trimEnd().length - start, texts[piece].length);
        start += texts[piece].length;
        return node && startOffset < endOffset
          ? [{ startContainer: node, startOffset, endContainer: node, endOffset }]
          : [];
      });
      const lines = whole.slice(index, index + segment.length).trim();
      return { text: lines.replace(/(?<=[\p{L}\p{N})]) *\n/gu, ", ").replace(/\s+/g, " "), places };
    });
}
