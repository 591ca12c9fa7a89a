import { api } from "../lib/api.js";
import { changes } from "../lib/changes.js";
import { fill, h } from "../lib/dom.js";
import { counted } from "../lib/results.js";
import { dated } from "../lib/timer.js";
import { copyable } from "./links.js";

const PROGRESS_EVERY = 10_000;

/**
 * How many have answered each item of a self-paced session. Marks stay in the report.
 * @param {string} session @param {any[]} items
 */
function progress(session, items) {
  const rows = h("tbody");
  async function refresh() {
    const report = document.hidden ? null : await api(`api/sessions/${session}/report`).catch(() => null);
    if (!rows.isConnected) return;
    setTimeout(refresh, PROGRESS_EVERY);
    if (!report) return;
    const row = (/** @type {any} */ { title, kind }, /** @type {number} */ index) => {
      const value = report.items[index]?.answers ?? 0;
      const bar = h("progress", { value, max: report.participants || 1, "aria-hidden": true });
      return (
        kind !== "slide" &&
        h("tr", null, h("td", null, `${index + 1}. ${title}`), h("td", { class: "number" }, bar, ` ${value}`))
      );
    };
    fill(rows, items.map(row));
  }
  setTimeout(refresh);
  const head = h("tr", null, h("th", null, "Question"), h("th", { class: "number" }, "Answers"));
  return h("table", { class: "table progress" }, h("thead", null, head), rows);
}

/**
 * What the console shows while no item is on screen: the lobby, a self-paced session, or the end.
 * @param {HTMLElement} host @param {{session: string, joinUrl: string, qr: string}} page
 */
export function interlude(host, { session, joinUrl, qr }) {
  const different = changes();

  /** @param {any} state @param {string} heading @param {string} text */
  const invitation = (state, heading, text) =>
    h(
      "div",
      { class: "invitation" },
      h(
        "div",
        { class: "stack" },
        h("h2", null, heading),
        h("p", { class: "session-id" }, state.code),
        h("p", { class: "muted" }, text),
        copyable("Join link", joinUrl),
      ),
      h("img", { class: "qr", src: qr, alt: "QR code of the join link" }),
    );

  /** @param {any} state @param {any[]} items */
  function content(state, items) {
    if (state.phase === "ended") {
      return h(
        "div",
        { class: "empty" },
        h("h2", null, "This session has ended"),
        h(
          "p",
          null,
          `The report shows what to teach again.${state.paced ? "" : " Ended it too early? Press Back."}`,
        ),
        h("a", { class: "button primary", href: `sessions/${session}/report` }, "Open the report"),
      );
    }
    if (state.paced) {
      const { deadline, reveal } = state.paced;
      const terms = [
        deadline ? `Open until ${dated(deadline)}.` : "Open until you end it.",
        reveal === "answer"
          ? "Students see each reveal after answering."
          : "Students see the reveals when it ends.",
      ];
      return [
        invitation(state, "Students work at their own pace", terms.join(" ")),
        progress(session, items),
      ];
    }
    return state.total
      ? invitation(
          state,
          "Students can join now",
          `${counted(state.total, "item")} to come. Open the projector, then press Space.`,
        )
      : invitation(state, "Collecting questions", "Leave this running for as long as you like.");
  }

  /** @param {any} state @param {any[]} items */
  return (state, items) => {
    host.hidden = !!state.item;
    if (!different(!state.item && state.phase, state.paced, state.paced && items)) return;
    fill(host, !state.item && content(state, items));
  };
}
