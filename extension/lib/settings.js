/** The reader's settings. They stay in this browser, one storage key each, and travel with each request. */

/** Of the stored settings and of exported files. */
export const FORMAT = 1;
export const MOST_WORDS = 5000;
const LONGEST_WORD = 100;
const MOST_QUIZ_WORDS = 200;

/** @typedef {typeof DEFAULTS} Settings */
export const DEFAULTS = {
  profile: "plain",
  /** The profile's own sizes for the reading aids. @type {import("../page/index.js").Display} */
  display: {},
  /** Empty for the profile's own. */
  strength: "",
  sentences: true,
  markOnly: false,
  keyPoints: false,
  /** This and the next two are null for the profile's own. @type {"none" | "lists" | "lines" | null} */
  layout: null,
  /** @type {boolean | null} */ standOut: null,
  /** @type {"card" | "notes" | null} */ explain: null,
  firstLanguage: "",
  /** @type {string[]} */ known: [],
  /** @type {string[]} */ hard: [],
  /** @type {Record<string, boolean>} */ quiz: {},
  useQuiz: true,
  marks: true,
  wholePage: false,
  size: false,
  spacing: false,
  lineLength: false,
  background: false,
  ruler: false,
  /** The aids that the reader had turned on when they last chose a profile. @type {string[]} */
  ownAids: [],
  readAloud: false,
  /** Whether the reader has hidden the label. */
  folded: false,
  server: "http://127.0.0.1:8765",
  key: "",
  /** The server on another computer that the reader has agreed to. */
  agreedServer: "",
  /** Origins that are always simplified. @type {string[]} */
  sites: [],
};

/** @returns {Promise<Settings>} */
export async function loadSettings() {
  const stored = await chrome.storage.local.get(Object.keys(DEFAULTS));
  const valid = Object.entries(stored).filter(([name, value]) => isValid(name, value));
  return { ...DEFAULTS, ...Object.fromEntries(valid) };
}

/** @param {Partial<Settings>} changes */
export function saveSettings(changes) {
  return chrome.storage.local.set({ ...changes, format: FORMAT });
}

/** @param {(settings: Settings) => void} listener */
export function onSettings(listener) {
  chrome.storage.onChanged.addListener(async (_, area) => area === "local" && listener(await loadSettings()));
}

/**
 * A word is on one list at most.
 * @param {string[]} words
 * @param {boolean} known
 */
export async function markWords(words, known) {
  const settings = await loadSettings();
  const marked = new Set(words.map((word) => word.trim().toLowerCase()).filter(isWord));
  const [to, from] = /** @type {["known" | "hard", "known" | "hard"]} */ (
    known ? ["known", "hard"] : ["hard", "known"]
  );
  const others = (/** @type {string[]} */ list) => list.filter((word) => !marked.has(word));
  await saveSettings({ [to]: [...others(settings[to]), ...marked].slice(-MOST_WORDS), [from]: others(settings[from]) });
}

/** @type {(value: any) => boolean} */
const isWord = (value) => typeof value === "string" && value.trim() !== "" && value.length <= LONGEST_WORD;
/** @type {(value: any) => boolean} */
const isWordList = (value) => Array.isArray(value) && value.length <= MOST_WORDS && value.every(isWord);
/** @type {(value: any) => boolean} */
export const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
/** @type {(least: number, most: number) => (value: any) => boolean} */
const between = (least, most) => (value) => typeof value === "number" && value >= least && value <= most;
/** @type {(...choices: unknown[]) => (value: any) => boolean} */
const oneOf =
  (...choices) =>
  (value) =>
    choices.includes(value);

/** @type {Record<string, (value: any) => boolean>} */
const DISPLAY = {
  font_size: between(0.5, 3),
  line_height: between(1, 3),
  letter_spacing: between(0, 0.5),
  word_spacing: between(0, 1.5),
  line_length: between(20, 120),
  background: (value) => /^#[\da-f]{6}$/i.test(value),
};

/** For the settings where having the default's type is not enough. @type {Record<string, (value: any) => boolean>} */
const CHECKS = {
  profile: isWord,
  display: (value) =>
    isRecord(value) &&
    Object.entries(DISPLAY).every(([name, fits]) => (value[name] ?? null) === null || fits(value[name])),
  strength: oneOf("", "gentle", "normal", "strong"),
  layout: oneOf(null, "none", "lists", "lines"),
  standOut: oneOf(null, true, false),
  explain: oneOf(null, "card", "notes"),
  ownAids: isWordList,
  known: isWordList,
  hard: isWordList,
  quiz: (value) =>
    isRecord(value) &&
    Object.keys(value).length <= MOST_QUIZ_WORDS &&
    Object.entries(value).every(([word, knew]) => isWord(word) && typeof knew === "boolean"),
  server: (value) => typeof value === "string" && URL.canParse(value),
  sites: (value) => Array.isArray(value) && value.every((site) => URL.canParse(site)),
};

/** @type {(name: string, value: unknown) => boolean} */
export function isValid(name, value) {
  return CHECKS[name]?.(value) ?? typeof value === typeof DEFAULTS[/** @type {keyof Settings} */ (name)];
}
