import { api } from "../lib/api.js";
import { changes } from "../lib/changes.js";
import { fill, h } from "../lib/dom.js";
import { stylesheet } from "../lib/load.js";
import { polling } from "./polling.js";
import { wording } from "./rows.js";

const MOST_ROWS = 5;
/** Past this many characters in all, further rows would make the type too small for the back row. */
const MOST_TEXT = 520;

/**
 * The open questions with the most votes.
 * @param {HTMLElement} host @param {{session: string}} context
 */
export function mount(host, { session }) {
  const different = changes();
  host.className = "voice projected";

  async function load() {
    const [hall] = await Promise.all([
      api(`api/sessions/${session}/questions/shown`).catch(() => null),
      stylesheet("voice"),
    ]);
    if (!hall || !different(hall)) return;
    /** @type {any[]} */
    const open = hall.questions.filter((/** @type {any} */ one) => !one.answered);
    let length = 0;
    const top = open.slice(0, MOST_ROWS).filter(({ text }) => {
      length += text.length;
      return length <= MOST_TEXT;
    });
    const more = open.length - top.length;
    const row = (/** @type {any} */ one) => h("li", null, wording(one), h("b", null, `▲ ${one.votes}`));
    fill(
      host,
      h(
        "div",
        { class: "spread" },
        h("h1", null, "Your questions"),
        more > 0 && h("p", { class: "muted" }, `and ${more} more`),
      ),
      top.length
        ? h("ol", { class: "questions" }, top.map(row))
        : h("p", { class: "muted" }, "Ask on your phone. Nobody sees who asked."),
    );
  }

  return polling(load, () => 1200);
}
