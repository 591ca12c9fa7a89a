import { h } from "../lib/dom.js";

/** @param {any} entry */
function mark({ answered, score }) {
  if (!answered) return null;
  if (score == null) return h("span", { class: "badge" }, "Answered");
  if (score === 1) return h("span", { class: "badge right" }, "Right");
  return h("span", { class: `badge ${score ? "warn" : "wrong"}` }, score ? "Partly" : "Wrong");
}

/**
 * A lecture's items as a numbered list, with how the student did on each. It needs item.css.
 * @param {any[]} entries @param {(entry: any) => void} open
 */
export function contents(entries, open) {
  const row = (/** @type {any} */ entry) =>
    h(
      "button",
      { onclick: () => open(entry) },
      h("b", null, entry.index + 1),
      h("span", null, entry.title || `${entry.answerable ? "Question" : "Slide"} ${entry.index + 1}`),
      mark(entry),
    );
  return h(
    "ol",
    { class: "contents" },
    entries.map((entry) => h("li", null, row(entry))),
  );
}
