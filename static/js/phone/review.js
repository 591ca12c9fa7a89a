import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { itemView, ownOf } from "./item.js";
import { heading, leafing } from "./leafing.js";

/** @typedef {import("../lib/dom.js").Child} Child */

/** @param {number} seconds */
export const day = (seconds) => new Date(seconds * 1000).toLocaleDateString(undefined, { dateStyle: "long" });

/** @param {any[]} items */
function outcome(items) {
  if (!items.length) return "There is nothing to look at just now.";
  const graded = items.filter(({ score }) => score != null);
  if (!graded.length) return "Here is what was revealed.";
  const right = graded.filter(({ score }) => score === 1).length;
  return `You got ${right} of ${graded.length} marked ${graded.length === 1 ? "answer" : "answers"} right.`;
}

/** @param {string} session */
function keeping(session) {
  const card = h("section", { class: "card stack" });
  const title = h("h2", null, "Keep this recap");
  const problem = h("p", { class: "notice wrong", role: "alert" });

  async function fetchLink() {
    try {
      const { url } = await api(`api/lectures/${session}/recap`);
      const field = h("input", {
        value: url,
        readonly: true,
        "aria-label": "Your recap link",
        onfocus: () => field.select(),
      });
      const copy = h("button", { class: "button", "aria-live": "polite", onclick: copyLink }, "Copy");
      function copyLink() {
        field.select();
        // The newer clipboard API does not exist on plain HTTP.
        if (document.execCommand("copy")) copy.textContent = "Copied";
      }
      const warning =
        "It works on any device. Whoever has it sees your answers to this lecture, and nothing else.";
      fill(
        card,
        title,
        h("p", { class: "muted" }, warning),
        field,
        h("p", { class: "turning" }, copy, h("a", { class: "button", href: url }, "Open")),
      );
      field.focus();
    } catch (/** @type {any} */ error) {
      problem.textContent = error.message;
    }
  }

  fill(card, title, h("button", { class: "button", onclick: fetchLink }, "Get my private link"), problem);
  return card;
}

/**
 * A student's own answers to an ended session, with all that was revealed.
 * @param {HTMLElement} host @param {string} session
 * @param {{byLink?: boolean, above?: Child, below?: Child}} setting
 */
export function review(host, session, { byLink, above, below }) {
  const [path, query] = [`api/lectures/${session}/items`, byLink ? "?link=true" : ""];
  leafing(host, {
    list: () => api(path + query),
    front: ({ title, started_at, items }) =>
      [
        above,
        h("div", null, h("p", { class: "kicker" }, `Your recap · ${day(started_at)}`), heading(title)),
        h("p", null, outcome(items)),
      ].flat(),
    back: [!byLink && keeping(session), below].flat(2),
    async show(place, { index }) {
      const view = await api(`${path}/${index}${query}`);
      itemView(place, { session }).update(view, ownOf(view.me));
    },
  });
}
