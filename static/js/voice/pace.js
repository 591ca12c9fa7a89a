import { api } from "../lib/api.js";
import { say } from "../lib/changes.js";
import { h } from "../lib/dom.js";

const PACES = { fast: "Too fast", lost: "I’m lost" };

/** A student's two pace buttons. @param {string} session */
export function paceButtons(session) {
  /** @type {string | null} */
  let chosen = null;
  let fading = 0;
  const note = h("p", { class: "hint", role: "status" });
  const buttons = Object.entries(PACES).map(([value, label]) =>
    h("button", { class: "button", value, onclick: () => send(chosen === value ? null : value) }, label),
  );

  /** @param {{pace: string | null, seconds?: number}} signal */
  function show({ pace, seconds = 0 }) {
    chosen = pace;
    clearTimeout(fading);
    if (pace) fading = setTimeout(() => show({ pace: null }), seconds * 1000);
    for (const button of buttons) button.setAttribute("aria-pressed", `${button.value === pace}`);
    const told = "Your lecturer sees it, with no name. It fades in two minutes.";
    say(note, pace ? told : "Your lecturer sees only how many pressed.", "hint");
  }

  /** @param {string | null} pace */
  const send = (pace) =>
    api(`api/lectures/${session}/pace`, { body: { pace } }).then(show, (error) =>
      say(note, error.message, "notice wrong"),
    );

  show({ pace: null });
  return { element: h("div", { class: "pace", role: "group", "aria-label": "Pace" }, buttons, note), show };
}
