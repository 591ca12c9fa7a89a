import { fill, h } from "../lib/dom.js";

const STEADY_MS = 3000;

/**
 * A list of questions that is redrawn row by row. While it is being touched it keeps its order, so that
 * a tap never lands on a question that has just moved there.
 * @param {(question: any) => import("../lib/dom.js").Child} content
 */
export function rows(content) {
  let touched = -Infinity;
  const touch = () => {
    touched = performance.now();
  };
  const element = h("ol", {
    class: "questions",
    onpointerdown: touch,
    onpointermove: touch,
    onkeydown: touch,
  });
  /** @type {Map<number, {row: HTMLElement, drawn: string}>} */
  let known = new Map();

  /** @param {any[]} questions */
  function show(questions) {
    const places = new Map([...known.keys()].map((id, place) => [id, place]));
    const place = (/** @type {any} */ { id }) => places.get(id) ?? places.size;
    const steady = performance.now() - touched < STEADY_MS;
    const focused = /** @type {HTMLButtonElement} */ (document.activeElement);
    // Only a keyboard's focus is carried along: after a click, Space must not act on the next question.
    const focusedRow = element.querySelector(":focus-visible")?.closest("li");
    const rowPlace = focusedRow ? [...element.children].indexOf(focusedRow) : -1;
    const buttonPlace = [...(focusedRow?.querySelectorAll("button") ?? [])].indexOf(focused);
    const before = known;
    known = new Map();
    for (const question of steady ? [...questions].sort((a, b) => place(a) - place(b)) : questions) {
      const entry = before.get(question.id) ?? { row: h("li"), drawn: "" };
      const drawn = JSON.stringify(question);
      if (drawn !== entry.drawn) fill(entry.row, content(question));
      known.set(question.id, { row: entry.row, drawn });
    }
    const wanted = [...known.values()].map(({ row }) => row);
    if (wanted.length !== element.children.length || wanted.some((row, i) => row !== element.children[i]))
      fill(element, wanted);
    element.hidden = !wanted.length;
    if (focusedRow && document.activeElement !== focused) {
      const row = focusedRow.isConnected ? focusedRow : wanted[Math.min(rowPlace, wanted.length - 1)];
      row?.querySelectorAll("button")[buttonPlace]?.focus({ preventScroll: true });
    }
  }
  return { element, show };
}

/** What a student typed, in its own direction of writing. @param {{text: string}} question */
export const wording = ({ text }) => h("p", { class: "wording", dir: "auto" }, text);
