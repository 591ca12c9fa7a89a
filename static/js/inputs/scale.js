import { fill, h } from "../lib/dom.js";
import { worded } from "./parts.js";

/** @type {import("./parts.js").Mount} */
export function mount(host, { labels, first }, submit) {
  /** @type {HTMLButtonElement[]} */
  const buttons = labels.map((/** @type {string} */ html, /** @type {number} */ index) =>
    h(
      "button",
      { type: "button", class: "pick", onclick: () => submit(index) },
      h("b", { class: "letter" }, index + first),
      " ",
      html !== `${index + first}` && worded(html),
    ),
  );
  fill(host, h("div", { class: "answering picks", role: "group", "aria-label": "Scale" }, buttons));
  return {
    update({ value, locked }) {
      for (const [index, button] of buttons.entries()) {
        button.disabled = locked;
        button.setAttribute("aria-pressed", `${index === value}`);
      }
    },
  };
}
