import { h } from "./dom.js";

/** @param {any} view An item's fields of the `state` message. */
export function place({ item, number }) {
  return `${item.answerable ? "Question" : "Slide"} ${item.index + 1}${number > 1 ? ` · Vote ${number}` : ""}`;
}

/**
 * An item's heading and prompt.
 * @param {any} view @param {"h1" | "h2"} level
 */
export function wording(view, level) {
  const { title, prompt } = view.item;
  return [
    h(level, { class: title ? "prose title" : "sr-only", tabindex: -1, html: title || place(view) }),
    prompt && h("div", { class: "prose prompt", html: prompt }),
  ].filter(Boolean);
}

/** Whether an item is answered on its experiment's axes and data. @param {any} item */
export const onAxes = (item) => item.points?.length > 0;

/**
 * The figure that goes with this phase. An item that is answered on the data's axes draws them itself.
 * @param {any} view
 */
export function figureOf(view) {
  if (view.phase === "revealed") return view.figure;
  return onAxes(view.item) ? undefined : view.data;
}
