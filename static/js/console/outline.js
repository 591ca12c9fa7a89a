import { changes } from "../lib/changes.js";
import { fill, h } from "../lib/dom.js";

/** @type {Record<string, string>} */
const REACHED = { open: "Open", closed: "Voted", results: "Voted", revealed: "Done" };

/**
 * Every item of the quiz. Pressing one opens it.
 * @param {HTMLElement} host @param {(item: number) => void} open
 */
export function outline(host, open) {
  const [different, moved] = [changes(), changes()];
  /** @param {any[]} items @param {number | undefined} current @param {boolean} fixed */
  return (items, current, fixed) => {
    if (!different(items, current, fixed)) return;
    const focused = [...host.querySelectorAll("button")].indexOf(/** @type {any} */ (document.activeElement));
    const buttons = items.map(({ title, label, phase, dropped }, index) =>
      h(
        "button",
        { "aria-current": index === current && "step", disabled: fixed, onclick: () => open(index) },
        h("b", null, index + 1),
        h("span", { class: "name" }, title || `${label} ${index + 1}`),
        h(
          "span",
          { class: "hint" },
          [label, dropped ? "Left out" : REACHED[phase]].filter(Boolean).join(" · "),
        ),
      ),
    );
    fill(
      host,
      buttons.map((button) => h("li", null, button)),
    );
    buttons[focused]?.focus({ preventScroll: true });
    if (moved(current) && current !== undefined)
      host.scrollTop = buttons[current]?.offsetTop - host.clientHeight / 3;
  };
}
