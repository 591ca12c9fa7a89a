import { fill, h } from "../lib/dom.js";
import { following, letter, same, verdict, worded } from "./parts.js";

/** @type {import("./parts.js").Mount} */
export function mount(host, { steps }, submit) {
  /** @type {number[]} */
  const unmoved = [...steps.keys()];
  let order = unmoved;
  /** @type {import("./parts.js").State} */
  let state = { value: null, locked: false, key: null };
  const follow = following((value) => {
    order = value ?? unmoved;
  });
  const list = h("ol", { class: "ordering" });
  const said = h("p", { class: "sr-only", role: "status" });
  const hint = h("p", { class: "muted" }, "Drag the letters, or use the arrows.");
  const marking = h(
    "p",
    { class: "hint" },
    "The mark does not count ticks: the fewer steps must move to put your order right, the higher it is.",
  );
  const send = h("button", { type: "button", class: "button primary", onclick: () => submit(order) }, "Send");
  const rows = unmoved.map((step) => {
    const grip = h(
      "b",
      { class: "letter", onpointerdown: (/** @type {PointerEvent} */ e) => drag(e, step) },
      letter(step),
    );
    const arrows = [-1, 1].map((by) => {
      const label = `Move ${letter(step)} ${by < 0 ? "up" : "down"}`;
      const onclick = () => {
        move(step, order.indexOf(step) + by);
        settle();
      };
      return h(
        "button",
        { type: "button", class: "button", "aria-label": label, onclick },
        by < 0 ? "↑" : "↓",
      );
    });
    const mark = h("span", { class: "marked" });
    return { arrows, mark, row: h("li", { class: "pick" }, grip, worded(steps[step]), arrows, mark) };
  });

  /** @param {number} step @param {number} place */
  function move(step, place) {
    if (place < 0 || place >= order.length || order[place] === step) return;
    order = order.filter((other) => other !== step);
    order.splice(place, 0, step);
    said.textContent = `${letter(step)} is now ${place + 1} of ${order.length}.`;
    show();
  }

  /** Once an answer is in, each change is sent. */
  function settle() {
    if (state.value && !state.locked && !same(order, state.value)) submit(order);
  }

  /** @param {PointerEvent} start @param {number} step */
  function drag(start, step) {
    if (state.locked) return;
    start.preventDefault();
    const { row } = rows[step];
    const dragging = new AbortController();
    const { signal } = dragging;
    row.classList.add("held");
    /** @param {PointerEvent} event */
    const track = ({ clientY }) => {
      const boxes = rows
        .filter((other) => other.row !== row)
        .map((other) => other.row.getBoundingClientRect());
      if (!state.locked) move(step, boxes.filter((box) => box.top + box.height / 2 < clientY).length);
    };
    const drop = () => {
      dragging.abort();
      row.classList.remove("held");
      settle();
    };
    addEventListener("pointermove", track, { signal });
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, drop, { signal });
  }

  function show() {
    const { value, locked, key } = state;
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    for (const [place, step] of (key && !value ? key.order : order).entries()) {
      const { row, arrows, mark } = rows[step];
      if (list.children[place] !== row) list.insertBefore(row, list.children[place] ?? null);
      for (const [end, arrow] of arrows.entries()) {
        arrow.hidden = locked;
        arrow.setAttribute("aria-disabled", `${place === end * (order.length - 1)}`);
      }
      const right = key?.order[place] === step;
      row.classList.toggle("right", right);
      row.classList.toggle("wrong", !!key && !right);
      fill(
        mark,
        key && [
          verdict(right),
          !right && h("small", null, `Belongs in place ${key.order.indexOf(step) + 1}`),
        ],
      );
    }
    if (list.contains(focused)) focused.focus();
    list.classList.toggle("movable", !locked);
    hint.hidden = locked;
    marking.hidden = !key || !value || same(value, key.order);
    send.hidden = locked || !!value;
    send.classList.toggle("draft", !send.hidden && !same(order, unmoved));
  }

  fill(host, h("div", { class: "answering" }, hint, list, marking, send, said));
  show();
  return {
    update(next) {
      state = next;
      follow(next);
      show();
    },
  };
}
