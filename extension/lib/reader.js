/** Turns settings into what the server and the page code take, and a profile into settings. */

/**
 * @import { Settings } from "./settings.js"
 * @import { Display, Preferences } from "../page/index.js"
 * @typedef {object} Profile As GET /v1/profiles gives it.
 * @property {string} name
 * @property {string} label
 * @property {string} description
 * @property {string} level
 * @property {boolean} mark_only
 * @property {boolean} sentences
 * @property {Settings["layout"]} layout
 * @property {boolean} stand_out
 * @property {Settings["explain"]} explain
 * @property {Display} display
 */

/** For an aid that the profile has no size for. After the British Dyslexia Association's style guide. */
const USUAL = {
  font_size: 1.15,
  line_height: 1.5,
  letter_spacing: 0.05,
  word_spacing: 0.18,
  line_length: 65,
  background: "#fdf6e3",
};

/** @param {Settings} settings */
export function profileOf(settings) {
  const { profile, strength, sentences, markOnly, known, hard, firstLanguage, layout, standOut, explain } = settings;
  return {
    base: profile,
    sentences,
    mark_only: markOnly,
    known,
    hard,
    quiz: settings.useQuiz ? settings.quiz : {},
    ...(strength && { strength }),
    ...(firstLanguage && { first_language: firstLanguage }),
    ...(layout && { layout }),
    ...(standOut !== null && { stand_out: standOut }),
    ...(explain && { explain }),
  };
}

/** @type {(settings: Settings) => Preferences} */
export function preferencesOf(settings) {
  const { keyPoints, markOnly, marks, wholePage, readAloud, folded, display: own } = settings;
  const { line_height, letter_spacing, word_spacing } = hasSpacing(own) ? own : USUAL;
  const display = {
    ...(settings.size && { font_size: own.font_size ?? USUAL.font_size }),
    ...(settings.spacing && { line_height, letter_spacing, word_spacing }),
    ...(settings.lineLength && { line_length: own.line_length ?? USUAL.line_length }),
    ...(settings.background && { background: own.background ?? USUAL.background }),
    ruler: settings.ruler,
  };
  // With no marks, mark-only mode would do nothing at all.
  return {
    profile: profileOf(settings),
    keyPoints: keyPoints && !markOnly,
    marks: marks || markOnly,
    wholePage,
    readAloud,
    folded,
    display,
  };
}

/**
 * Choosing a profile presets the switches. An aid that the reader turned on stays on.
 * @type {(profile: Profile, settings: Settings) => Partial<Settings>}
 */
export function presetOf({ name, label, level, mark_only, sentences, display }, settings) {
  const ownAids = Object.entries(aidsOf(settings.display))
    .filter(
      ([aid, preset]) => settings[/** @type {keyof Settings} */ (aid)] && (!preset || settings.ownAids.includes(aid)),
    )
    .map(([aid]) => aid);
  return {
    profile: name,
    display,
    markOnly: mark_only,
    sentences,
    ...aidsOf(display),
    ...Object.fromEntries(ownAids.map((aid) => [aid, true])),
    ownAids,
    // The reader has just named their level, and an earlier quiz would outweigh it.
    ...(label.includes(level) && { useQuiz: false }),
  };
}

/** @param {Display} display */
function aidsOf(display) {
  return {
    size: Boolean(display.font_size),
    spacing: hasSpacing(display),
    lineLength: Boolean(display.line_length),
    background: Boolean(display.background),
    ruler: Boolean(display.ruler),
  };
}

/** @param {Display} display */
function hasSpacing({ line_height, letter_spacing, word_spacing }) {
  return Boolean(line_height || letter_spacing || word_spacing);
}
