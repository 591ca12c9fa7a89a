import { dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";

/** @param {string} letters */
const lettered = (letters) => ({ kind: "choice", options: [...letters] });

/** @type {[label: string, title: string, spec: object][]} */
const FORMS = [
  ["A–C", "Pick your answer", lettered("ABC")],
  ["A–D", "Pick your answer", lettered("ABCD")],
  ["A–E", "Pick your answer", lettered("ABCDE")],
  ["Yes / No", "Yes or no?", { kind: "choice", options: ["Yes", "No"] }],
  ["Number", "Give a number", { kind: "number" }],
  ["Open text", "What do you think?", { kind: "text" }],
];

/**
 * A question made on the spot, for one that is on the lecturer's own slides.
 * @param {import("../lib/steering.js").Steering} commands
 */
export function ask(commands) {
  const wording = h("input", { maxlength: 300, autocomplete: "off" });
  const buttons = FORMS.map(([label, title, spec], index) => {
    function onclick() {
      box.close();
      commands.step({ type: "ask", content: { title: wording.value.trim() || title, spec } });
    }
    // The focus starts on a button, so that a phone's keyboard stays out of the way.
    return h("button", { class: "button", onclick, autofocus: index === 0 }, label);
  });
  const box = dialog(
    "Ask on the spot",
    h(
      "label",
      { class: "field" },
      h("span", null, "Question ", h("span", { class: "hint" }, "optional")),
      wording,
    ),
    h("div", { class: "forms" }, buttons),
    h(
      "p",
      { class: "hint" },
      "It opens at once. You can set its key afterwards, and you keep your place in the quiz.",
    ),
  );
}
