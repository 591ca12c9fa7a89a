import { api } from "./api.js";
import { toast } from "./dialog.js";

const FORWARD = [" ", "ArrowRight", "ArrowDown", "PageDown"];
const BACKWARD = ["ArrowLeft", "ArrowUp", "PageUp"];

/** @typedef {ReturnType<typeof steering>} Steering */

/**
 * Sends the lecturer's commands, each with the version of the session that they were looking at.
 * @param {string} session
 */
export function steering(session) {
  let version = 0;
  /** @type {number | null} The version from which a step is under way. */
  let leaving = null;

  /** @param {object} command */
  async function demand(command) {
    const signal = AbortSignal.timeout(10_000);
    const reply = await api(`api/sessions/${session}/commands`, { body: { version, ...command }, signal });
    version = Math.max(version, reply.version);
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
     * A step of the lecture. A second press before the first has had its effect is a slip, not a second step.
     * @param {object} command
     */
    async step(command) {
      const from = version;
      if (leaving === from) return;
      leaving = from;
      await send(command);
      if (leaving === from) leaving = null;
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
