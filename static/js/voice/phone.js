import { fill, h } from "../lib/dom.js";
import { slot } from "../lib/slot.js";

/**
 * The way in to Q&A. Nothing more is loaded, and nothing is polled, until it is opened.
 * @param {HTMLElement} host @param {{session: string}} context
 */
export function mount(host, { session }) {
  const button = h("button", { class: "button small", onclick: () => show(!open) });
  const place = h("div");
  const panel = slot(place);
  let open = false;
  let leading = false;
  let paced = false;
  host.className = "stack";
  fill(host, button, place);

  /** @param {boolean} wanted */
  function show(wanted) {
    open = wanted;
    button.hidden = leading;
    button.textContent = open
      ? "Hide questions"
      : paced
        ? "Ask a question"
        : "Ask a question or signal the pace";
    button.setAttribute("aria-expanded", `${open}`);
    place.hidden = !open;
    panel.show(open && `${leading}`, () => import("./panel.js"), { session, leading, paced });
  }

  return {
    /** @param {any} state */
    update(state) {
      const led = leading;
      paced = !!state.paced;
      leading = !state.total && !state.item;
      show(leading || (open && !led));
    },
    stop: () => show(false),
  };
}
