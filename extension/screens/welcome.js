/** The first run, one step at a time. */
import { onePressAtATime } from "../page/press.js";
import { showChooser } from "./chooser.js";
import { showConnection } from "./connection.js";
import { byId, listShortcuts } from "./parts.js";
import { showQuiz } from "./quiz.js";
import { showServerForm } from "./server-form.js";

const steps = [...document.querySelectorAll("section")];
let step = 0;

function show() {
  steps.forEach((section, index) => (section.hidden = index !== step));
  byId("count").textContent = `Step ${step + 1} of ${steps.length}`;
  byId("back").hidden = step === 0;
  byId("next").textContent = step === steps.length - 1 ? "Close this page" : "Next step";
}

/** @param {number} by */
async function move(by) {
  if (step + by === steps.length) return chrome.tabs.remove(Number((await chrome.tabs.getCurrent())?.id));
  step += by;
  show();
  scrollTo(0, 0);
  steps[step].querySelector("h1")?.focus({ preventScroll: true });
}

byId("next").addEventListener("click", () => move(1));
byId("back").addEventListener("click", () => move(-1));
onePressAtATime(byId("steps"));
show();
showConnection(byId("connection"), () => showChooser(byId("chooser")));
showQuiz(byId("quiz"));
void showServerForm(byId("server"));
void listShortcuts(byId("shortcuts"));
