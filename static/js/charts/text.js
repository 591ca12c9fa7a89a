import { accepted } from "../inputs/accepted.js";
import { fill, h } from "../lib/dom.js";
import { chart, sized } from "./bars.js";

/** @typedef {{text: string, size: number, others?: [string, number][]}} Group */
/** @typedef {import("./bars.js").Moderate} Moderate */

const FIRST_GROUPS = 8;

/** The folds that are open, kept here because the chart is drawn anew with each answer. */
const unfolded = new Set();

/**
 * A fold whose content is built only when it is open.
 * @param {string} name @param {string} label @param {() => Node} content
 */
function fold(name, label, content) {
  const open = unfolded.has(name);
  const details = h("details", { open }, h("summary", null, label), open && content());
  details.addEventListener("toggle", () => {
    unfolded[details.open ? "add" : "delete"](name);
    if (details.open && details.children.length < 2) details.append(content());
  });
  return details;
}

/**
 * Showing lets through only the text that the lecturer has read. Hiding takes its variants along.
 * @param {Moderate} moderate @param {string} text @param {string[]} [variants]
 */
function toggle(moderate, text, variants = []) {
  const shown = moderate.shown(text);
  const onclick = () => {
    for (const one of shown ? [text, ...variants.filter((other) => moderate.shown(other))] : [text]) {
      moderate.set(one, !shown);
    }
  };
  const verb = shown ? "Hide" : "Show";
  const attrs = { type: "button", class: shown ? "button small primary" : "button small" };
  return h("button", { ...attrs, "aria-label": `${verb}: ${text}`, onclick }, verb);
}

/** @param {Group[]} groups @param {number} largest @param {string} name @param {Moderate} [moderate] */
function list(groups, largest, name, moderate) {
  /** @param {string} text @param {number} count */
  const said = (text, count) => [h("b", null, count), h("span", { class: "said", dir: "auto" }, text)];
  const rows = groups.map(({ text, size, others = [] }) => {
    const variants = () =>
      h(
        "ul",
        { class: "sayings" },
        others.map(([other, count]) =>
          h("li", null, said(other, count), moderate && toggle(moderate, other)),
        ),
      );
    return h(
      "li",
      null,
      said(text, size),
      moderate &&
        toggle(
          moderate,
          text,
          others.map(([other]) => other),
        ),
      sized("bar", size / largest),
      others.length > 0 && fold(`${name}/${text}`, `${others.length} more like it`, variants),
    );
  });
  return h("ul", { class: "sayings" }, rows);
}

/** The commonest words in the middle, and none turned on its side. @param {[string, number][]} words */
function cloud(words) {
  const element = h("p", { class: "cloud" });
  const most = Math.max(words[0][1], 3);
  for (const [rank, [word, count]] of words.entries()) {
    const span = h("span", { dir: "auto", title: `${count}` }, word);
    span.style.fontSize = `${0.75 + (1.5 * Math.min(1, 12 / word.length) * (count - 1)) / (most - 1)}em`;
    element[rank % 2 ? "append" : "prepend"](span, " ");
  }
  return element;
}

/** @type {import("./bars.js").Draw} */
export function draw(host, item, summary, { key, moderate } = {}) {
  /** @type {Group[]} */
  const groups = summary.groups;
  const [first, rest] = [groups.slice(0, FIRST_GROUPS), groups.slice(FIRST_GROUPS)];
  const listed = (/** @type {Group[]} */ some) => list(some, groups[0].size, `${item.index}`, moderate);
  const unseen = summary.total - groups.reduce((sum, { size }) => sum + size, 0);
  const note = summary.unlisted
    ? `${summary.unlisted} rarer answers are only in the CSV.`
    : unseen > 0 &&
      (groups.length ? `${unseen} more not shown` : "Answers appear here when the lecturer shows them.");
  fill(
    host,
    chart(
      "",
      key && accepted(key),
      h(
        "div",
        { class: "voices" },
        groups.length > 0 &&
          h(
            "div",
            null,
            listed(first),
            rest.length > 0 && fold(`${item.index}`, `${rest.length} more`, () => listed(rest)),
          ),
        summary.cloud.length > 0 && cloud(summary.cloud),
      ),
      note && h("p", { class: "chart-note" }, note),
    ),
  );
}
