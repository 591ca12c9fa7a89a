/** Offers to carry an edit over to a session that is running now. Its votes stay. */

import { api } from "../lib/api.js";
import { toast } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { latest } from "../lib/latest.js";

/** @typedef {{session: string, code: string, at: number, command: unknown, changes_key: boolean}} Edit */

/** @param {HTMLElement} host @param {string} quizId @returns {() => void} Looks again. */
export function liveEdits(host, quizId) {
  const look = latest(async () => {
    /** @type {Edit[]} */
    const edits = await api(`api/quizzes/${quizId}/live`).catch(() => []);
    fill(host, edits.slice(0, 3).map(offer));
  });

  /** @param {Edit} edit */
  function offer({ session, code, at, command, changes_key }) {
    const onclick = () =>
      api(`api/sessions/${session}/commands`, { body: command })
        .then(() => toast(`Item ${at + 1} is updated in “${code}”. Its votes are kept.`), toast)
        .then(look);
    return h(
      "div",
      { class: "notice accent page-head" },
      `The live session “${code}” has another version of item ${at + 1}${changes_key ? ", with another key" : ""}.`,
      h("button", { type: "button", class: "button small", onclick }, "Update the live session"),
    );
  }
  return () => look(null);
}
