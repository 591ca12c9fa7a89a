import { fill, h } from "../lib/dom.js";
import { stylesheet } from "../lib/load.js";
import { accepted } from "./accepted.js";
import { following } from "./parts.js";

/**
 * A form around one field, which shows back the answer as the server has it.
 * @param {HTMLElement} host @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {(value: string) => void} submit
 * @param {{hint: string, unit?: string, spell?: (value: any) => string}} wording
 * @returns {ReturnType<import("./parts.js").Mount>}
 */
export function typed(host, field, submit, { hint, unit = "", spell = String }) {
  stylesheet("plane");
  let touched = false;
  /** What was in the field when the current answer was sent. */
  let sent = "";
  const send = h("button", { class: "button primary" }, "Send");
  const echo = h("p", { class: "echo", "aria-live": "polite" });
  const unsent = h("p", { class: "notice warn", hidden: true }, "Your change is not sent yet.");
  const rest = h("div");
  const form = h(
    "form",
    { class: "answering" },
    h("label", { class: "typing" }, h("span", { class: "sr-only" }, "Your answer"), field, unit),
    send,
    unsent,
  );

  function showDraft() {
    send.classList.toggle("draft", field.value !== sent);
    unsent.hidden = !sent || field.value === sent;
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    sent = field.value;
    showDraft();
    if (sent.trim()) submit(sent);
  });
  form.addEventListener("input", () => {
    touched = true;
    showDraft();
  });
  form.addEventListener("keydown", (event) => {
    // While an input method is composing, Enter picks a character.
    if (event.target !== field || event.key !== "Enter" || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    send.click();
  });
  const follow = following((value) => {
    if (!touched) field.value = sent = `${value ?? ""}`;
    fill(
      echo,
      value != null && ["Your answer: ", h("strong", { dir: "auto" }, `${spell(value)} ${unit}`.trim())],
    );
  });
  fill(host, h("div", { class: "answering" }, form, echo, rest));
  return {
    update(state) {
      follow(state);
      if (state.refused) sent = `${state.value ?? ""}`;
      showDraft();
      form.hidden = state.locked;
      const waiting = state.locked && state.value == null && h("p", { class: "muted" }, hint);
      fill(rest, state.key ? accepted(state.key, unit) : waiting);
    },
  };
}
