import { api } from "./api.js";
import { toast } from "./dialog.js";

const FORWARD = [" ", "ArrowRight", "ArrowDown", "PageDown"];
const BACKWARD = ["ArrowLeft", "ArrowUp", "PageUp"];
/** How long a step may take to show, in milliseconds, before the connection is doubted. */
const PATIENCE = 1500;

/** @typedef {ReturnType<typeof steering>} Steering */

/**
 * Sends the lecturer's commands, each with the version of the session that they were looking at.
 * @param {string} session @param {() => void} catchUp Called when a step has not shown on this screen.
 */
export function steering(session, catchUp) {
  let version = 0;
  /** @type {number | null} The version from which a step is under way. */
  let leaving = null;

  /** @param {object} command */
  async function demand(command) {
    const signal = AbortSignal.timeout(10_000);
    await api(`api/sessions/${session}/commands`, { body: { version, ...command }, signal });
  }

  /** @param {object} command */
  const send = (command) => demand(command).catch(toast);

  return {
    /** Throws what the server refuses. */
    demand,
    /** Shows what the server refuses. */
    send,
    /** @param {number} seen */
    saw(seen) {
      version = Math.max(version, seen);
    },
    /**
     * A step of the lecture. A second press before the first has shown on this screen is a slip, not a second step.
     * @param {object} command
     */
    async step(command) {
      const from = version;
      if (leaving === from) return;
      leaving = from;
      await demand(command).catch((error) => {
        toast(error);
        if (leaving === from) leaving = null;
      });
      setTimeout(() => version === from && catchUp(), PATIENCE);
    },
  };
}

/**
 * Listens for the keys of a keyboard or a presenter's clicker.
 * @param {(type: "advance" | "back") => void} step
 */
export function onClicker(step) {
  // Space presses a button that was reached with Tab, but not one that was merely clicked last.
  let tabbing = false;
  addEventListener("pointerdown", () => {
    tabbing = false;
  });
  addEventListener("keydown", (event) => {
    const { key } = event;
    const target = /** @type {HTMLElement} */ (event.target);
    if (key === "Tab") tabbing = true;
    // Held down, Enter would press the focused button again and again.
    if (key === "Enter" && event.repeat) event.preventDefault();
    if (![...FORWARD, ...BACKWARD].includes(key) || event.defaultPrevented) return;
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (document.querySelector("dialog[open]")) return;
    if (target.matches("textarea, input:not([type=range], [type=checkbox])")) return;
    if (key.startsWith("Arrow") && target.matches("input[type=range], select, [tabindex='0']")) return;
    if (key === " " && target.matches("button, summary, select, input[type=checkbox]")) {
      if (tabbing) return;
      target.blur();
    }
    event.preventDefault();
    if (!event.repeat) step(FORWARD.includes(key) ? "advance" : "back");
  });
}
