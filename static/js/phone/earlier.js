import { api } from "../lib/api.js";
import { changes, say } from "../lib/changes.js";
import { fill, h } from "../lib/dom.js";
import { stylesheet } from "../lib/load.js";
import { contents } from "./contents.js";
import { itemView, ownOf } from "./item.js";

/**
 * What was revealed earlier in the lecture, for latecomers and those who are still exploring.
 * @param {HTMLElement} host @param {{session: string, leave: () => void}} context
 */
export function mount(host, { session, leave }) {
  stylesheet("item");
  const back = h("button", { class: "button", onclick: leave });
  const banner = h("div", { class: "return", "aria-live": "polite" }, back);
  const page = h("div", { class: "stack" });
  const problem = h("p", { class: "notice wrong", role: "alert" });
  host.className = "stack";
  fill(host, banner, problem, page);
  const newReveal = changes();
  let listing = true;

  /** @param {string} path */
  async function fetched(path) {
    try {
      say(problem, "");
      return await api(`api/lectures/${session}/items${path}`);
    } catch (/** @type {any} */ error) {
      say(problem, error.message);
    }
  }

  async function list() {
    listing = true;
    const reply = await fetched("");
    if (!reply || !listing) return;
    /** @type {any[]} */
    const items = reply.items.filter((/** @type {any} */ entry) => entry.phase === "revealed");
    const heading = h("h1", { tabindex: -1 }, "Earlier in this lecture");
    fill(
      page,
      heading,
      contents(items, ({ index }) => open(index)),
    );
    heading.focus();
  }

  /** @param {number} index */
  async function open(index) {
    const view = await fetched(`/${index}`);
    if (!view) return;
    listing = false;
    const place = h("div");
    fill(
      page,
      h("p", null, h("button", { class: "button small", onclick: list }, "← All earlier items")),
      place,
    );
    itemView(place, { session }).update(view, ownOf(view.me));
  }

  return {
    /** @param {any} state */
    update(state) {
      const voting = state.phase === "open" && state.item?.answerable;
      say(
        back,
        voting ? "A vote is open. Answer now" : "Back to the lecture",
        `button${voting ? " primary" : ""}`,
      );
      if (newReveal(state.earlier) && listing) list();
    },
  };
}
