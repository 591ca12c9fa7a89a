import { h } from "../lib/dom.js";
import { typed } from "./typed.js";

/** @type {import("./parts.js").Mount} */
export function mount(host, { longest }, submit) {
  const placeholder = "Type your answer";
  const field = h("textarea", {
    rows: 3,
    maxlength: longest,
    dir: "auto",
    enterkeyhint: "send",
    placeholder,
  });
  return typed(host, field, submit, { hint: "Answer in your own words." });
}
