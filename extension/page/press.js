/**
 * Takes a double click or a held key as one press, where the second would answer something unseen.
 * @param {HTMLElement} box
 */
export function onePressAtATime(box) {
  box.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
  box.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
}
