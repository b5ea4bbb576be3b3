/** The one-minute word quiz. The answers stay with the reader, and the server estimates a level from them each time. */
import { profileOf } from "../lib/reader.js";
import { askServer, explainError } from "../lib/server.js";
import { loadSettings, saveSettings } from "../lib/settings.js";
import { button, element, setText } from "../page/dom.js";
import { onePressAtATime } from "../page/press.js";
import { followSettings } from "./parts.js";

/** The words get harder, so there is no need to make someone say no again and again. */
const MISSES_TO_END = 5;
/** @type {Record<string, string>} */
const LEVELS = { A: "very common words", B: "everyday words", C: "most words" };

/** @param {HTMLElement} box */
export function showQuiz(box) {
  const start = button("Start the word quiz", () => begin().catch(fail));
  const forget = button("Forget my answers", () =>
    saveSettings({ quiz: {} }).then(() => rest("Your answers are gone.")),
  );
  const menu = element("div", { class: "row" }, start, forget);
  const result = element("p", { role: "status" });
  const count = element("p", { class: "hint" });
  const word = element("p", { class: "word", "aria-live": "polite" });
  const yes = button("Yes, I know it", () => answer(true));
  const replies = element(
    "div",
    { class: "row" },
    yes,
    button("No, or not sure", () => answer(false)),
  );
  const question = element(
    "div",
    { hidden: "" },
    element("p", {}, "Do you know what this word means?"),
    word,
    replies,
    count,
  );
  box.append(menu, question, result);
  onePressAtATime(box);
  void followSettings(({ quiz }) => (forget.hidden = !Object.keys(quiz).length));

  /** @type {string[]} */ let words = [];
  /** @type {boolean[]} */ let answers = [];

  async function begin() {
    ({ words } = await askServer("/v1/quiz"));
    answers = [];
    setText(result, "");
    [menu.hidden, question.hidden] = [true, false];
    ask();
    yes.focus();
  }

  function ask() {
    setText(word, words[answers.length]);
    setText(count, `Word ${answers.length + 1} of ${words.length}`);
  }

  /** @param {boolean} knew */
  function answer(knew) {
    answers.push(knew);
    const lost = answers.length >= MISSES_TO_END && !answers.slice(-MISSES_TO_END).includes(true);
    if (answers.length < words.length && !lost) ask();
    else finish().catch(fail);
  }

  async function finish() {
    rest("");
    await saveSettings({ quiz: Object.fromEntries(answers.map((knew, index) => [words[index], knew])), useQuiz: true });
    const { level } = await askServer("/v1/level", { profile: profileOf(await loadSettings()) });
    setText(
      result,
      `Thank you. You know ${LEVELS[String(level)[0]] ?? "these words"} (about level ${level}). Plainly will help with harder ones.`,
    );
  }

  /** @param {string} message */
  function rest(message) {
    [menu.hidden, question.hidden] = [false, true];
    setText(result, message);
    start.focus();
  }

  /** @param {unknown} error */
  async function fail(error) {
    rest(await explainError(error));
  }
}
