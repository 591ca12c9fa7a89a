import { api } from "../lib/api.js";
import { say } from "../lib/changes.js";
import { fill, h } from "../lib/dom.js";
import { stylesheet } from "../lib/load.js";

const LONGEST = 100;
const PATIENCE = 2000;

/**
 * Asks who the student is, once per course, and lets them correct it.
 * @param {HTMLElement} host
 * @param {{session: string, seat: {ask: string, name?: string}, link?: {restart: () => void}, leave: () => void}} context
 */
export function mount(host, { session, seat, link, leave }) {
  const noun = seat.ask === "number" ? "student number" : "full name";
  const field = h("input", {
    id: "name",
    value: seat.name,
    required: true,
    maxlength: LONGEST,
    dir: "auto",
    spellcheck: "false",
    autocomplete: seat.ask === "number" ? "off" : "name",
    autocapitalize: seat.ask === "number" ? "none" : "words",
  });
  const problem = h("p", { class: "notice wrong", role: "alert" });
  let waiting = 0;

  /** @param {Event} event */
  async function save(event) {
    event.preventDefault();
    try {
      await api(`api/lectures/${session}/name`, { method: "PUT", body: { name: field.value } });
      // The new seat comes over the socket, unless that is dead or on another server.
      waiting = setTimeout(() => link?.restart(), PATIENCE);
      leave();
    } catch (/** @type {any} */ error) {
      say(problem, error.message);
    }
  }

  const form = h(
    "form",
    { class: "study naming stack", onsubmit: save },
    h("h1", null, seat.name ? `Correct your ${noun}` : "Who are you?"),
    h(
      "p",
      { class: "muted" },
      "This session is named: your lecturer sees your answers, for example to give credit. ",
      "Other students never do, and the questions that you ask stay anonymous.",
    ),
    h("div", null, h("label", { for: field.id }, `Your ${noun}`), field),
    !!seat.name && h("p", { class: "muted" }, `Sessions that have ended keep the ${noun} you had then.`),
    problem,
    h("button", { class: "button primary" }, seat.name ? "Save" : "Continue"),
    seat.name
      ? h("button", { class: "button", type: "button", onclick: leave }, "Cancel")
      : h("p", { class: "muted" }, "You are asked only once in this course, if you keep to this browser."),
  );
  stylesheet("study").then(() => {
    fill(host, form);
    field.focus();
  });
  return { stop: () => clearTimeout(waiting) };
}
