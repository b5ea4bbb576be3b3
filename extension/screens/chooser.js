/** Choosing a profile by reading what each does to the same text. The samples come from the reader's own server. */
import { askServer, explainError } from "../lib/server.js";
import { element } from "../page/dom.js";
import { catalogue, chooseProfile, followSettings } from "./parts.js";
import { drawSample } from "./sample.js";

const SAMPLE =
  "Tenants who cannot make ends meet may obtain assistance prior to eviction, and we will notify them of the outcome " +
  "within 28 days. You are eligible if you live here, pay rent and have savings under £6,000. Since demand is high, " +
  "we may call off a visit.";

/** @param {HTMLElement} box */
export async function showChooser(box) {
  try {
    const { profiles } = await catalogue();
    const choices = profiles.map(choice);
    box.replaceChildren(
      element("p", {}, "A web page might say:", element("span", { class: "sample" }, SAMPLE)),
      element(
        "fieldset",
        {},
        element("legend", {}, "Choose one. You can change it later."),
        ...choices.map(({ label }) => label),
      ),
    );
    await followSettings(({ profile }) => choices.forEach(({ radio }) => (radio.checked = radio.value === profile)));
    for (const { radio, sample } of choices) {
      const body = { blocks: [{ runs: [{ text: SAMPLE }] }], profile: radio.value, effort: "quick" };
      const failed = async (/** @type {unknown} */ error) => [await explainError(error)];
      sample.replaceChildren(...(await askServer("/v1/simplify", body).then(drawSample, failed)));
    }
  } catch (error) {
    box.replaceChildren(element("p", { role: "status" }, await explainError(error)));
  }
}

/** @param {import("../lib/reader.js").Profile} profile */
function choice(profile, index = 0) {
  const ids = { "aria-labelledby": `choice-${index}`, "aria-describedby": `about-${index} sample-${index}` };
  const radio = element("input", { type: "radio", name: "profile", value: profile.name, ...ids });
  radio.addEventListener("change", () => chooseProfile(profile));
  const sample = element("span", { class: "sample", id: `sample-${index}` }, "Writing a sample…");
  const { font_size, line_height, letter_spacing, word_spacing } = profile.display;
  const em = (/** @type {number | null | undefined} */ size) => (size ? `${size}em` : "");
  Object.assign(sample.style, {
    fontSize: em(font_size),
    lineHeight: line_height ?? "",
    letterSpacing: em(letter_spacing),
    wordSpacing: em(word_spacing),
  });
  const name = element("strong", { id: `choice-${index}` }, profile.label);
  const about = element("span", { class: "hint", id: `about-${index}` }, profile.description);
  return {
    radio,
    sample,
    label: element("label", { class: "switch choice" }, radio, element("span", {}, name, about, sample)),
  };
}
