/** The list of items, which selects and reorders them. A keystroke redraws one row. */

import { $, fill, h } from "../lib/dom.js";
import { headline, kindOf } from "./specs.js";

/** @typedef {import("./draft.js").Entry} Entry */

/**
 * @param {HTMLElement} host @param {import("./draft.js").Draft} draft
 * @param {(entry: Entry) => string} flag What is amiss with an item, in a word, or "".
 * @returns {() => void} Draws it again.
 */
export function itemList(host, draft, flag) {
  /** @type {Map<number, {row: HTMLElement, item: unknown, flagged: string}>} */
  let shown = new Map();
  let dragged = -1;
  /** @param {Event} event */
  const indexOf = ({ target }) => [...host.children].indexOf(/** @type {any} */ (target).closest("li"));

  host.addEventListener("click", (event) => indexOf(event) >= 0 && draft.select(indexOf(event)));
  host.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const { selected } = draft.state;
    if (event.altKey) draft.move(selected, selected + step);
    else draft.select(selected + step);
    host.children[draft.state.selected].querySelector("button")?.focus();
  });
  host.addEventListener("dragstart", (event) => {
    dragged = indexOf(event);
    event.dataTransfer?.setData("application/x-item", "");
  });
  host.addEventListener("dragover", (event) => {
    if (dragged < 0 || indexOf(event) < 0) return;
    event.preventDefault();
    unmark();
    host.children[indexOf(event)].setAttribute("data-drop", indexOf(event) < dragged ? "before" : "after");
  });
  host.addEventListener("drop", (event) => dragged >= 0 && draft.move(dragged, indexOf(event)));
  host.addEventListener("dragend", () => {
    dragged = -1;
    unmark();
  });
  const unmark = () => host.querySelector("[data-drop]")?.removeAttribute("data-drop");

  return () => {
    const earlier = shown;
    shown = new Map();
    for (const entry of draft.state.entries) {
      const [was, flagged] = [earlier.get(entry.id), flag(entry)];
      // A new element would make the browser number the whole list again.
      const row = was?.row ?? h("li", { draggable: "true" }, h("button", { type: "button", tabindex: -1 }));
      if (was?.item !== entry.item || was.flagged !== flagged) fill($("button", row), label(entry, flagged));
      shown.set(entry.id, { row, item: entry.item, flagged });
    }
    for (const [id, { row }] of earlier) if (!shown.has(id)) row.remove();
    let next = host.firstElementChild;
    for (const { row } of shown.values()) {
      if (row === next) next = next.nextElementSibling;
      else host.insertBefore(row, next);
    }
    const current = host.children[draft.state.selected]?.querySelector("button");
    const previous = host.querySelector("[aria-current]");
    if (current === previous) return;
    previous?.removeAttribute("aria-current");
    previous?.setAttribute("tabindex", "-1");
    current?.setAttribute("aria-current", "true");
    current?.removeAttribute("tabindex");
  };
}

/** @param {Entry} entry @param {string} flagged */
function label({ item }, flagged) {
  const about = [kindOf(item.spec).label, item.experiment && "figure"].filter(Boolean).join(" · ");
  return [
    h("span", { class: "headline" }, headline(item) || "Untitled"),
    h("span", { class: "hint" }, about, " ", flagged && h("span", { class: "badge warn" }, flagged)),
  ];
}
