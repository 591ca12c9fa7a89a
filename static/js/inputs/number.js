import { h } from "../lib/dom.js";
import { numeral } from "./accepted.js";
import { typed } from "./typed.js";

/** @type {import("./parts.js").Mount} */
export function mount(host, { unit }, submit) {
  // Not the numeric keypad: on an iPhone it has no minus sign, slash or e.
  const field = h("input", {
    maxlength: 60,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "send",
    placeholder: "Type a number",
  });
  return typed(host, field, submit, {
    hint: unit ? `Answer with a number, in ${unit}.` : "Answer with a number.",
    unit,
    spell: (value) => (typeof value === "number" ? numeral(value) : value),
  });
}
