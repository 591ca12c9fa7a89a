import { verdict } from "../inputs/parts.js";
import { percent } from "../inputs/plane.js";
import { h } from "../lib/dom.js";

/**
 * @typedef {{shown: (text: string) => boolean, set: (text: string, shown: boolean) => void}} Moderate
 * @typedef {{key?: any, mine?: any, before?: any, moderate?: Moderate}} Extras
 * @typedef {(host: HTMLElement, item: any, summary: any, extras: Extras) => void} Draw
 * @typedef {import("../lib/dom.js").Child} Child
 * @typedef {{tag?: string | number, label: Child, count: number, earlier?: number, right?: boolean,
 *   mine?: boolean, aside?: boolean}} Row
 */

/** A share that says 0% and 100% only when they are exact. @param {number} count @param {number} total */
export function share(count, total) {
  const rounded = total ? Math.round((100 * count) / total) : 0;
  return count && !rounded ? "<1%" : rounded === 100 && count < total ? ">99%" : `${rounded}%`;
}

/** @param {string} name @param {number} size From 0 to 1. */
export function sized(name, size) {
  const element = h("span", { class: name });
  element.style.setProperty("--size", percent(size || 0));
  return element;
}

export const you = () => h("span", { class: "badge accent" }, "You");

/** Says what the outlines mean. @param {any} before */
export const ghostNote = (before) => before?.total > 0 && h("p", { class: "ghost-note" }, "Previous vote");

/** @param {string} name @param {...Child} children */
export const chart = (name, ...children) => h("div", { class: `chart ${name}` }, ...children);

/**
 * One bar per row, with the previous round as an outline.
 * @param {Row[]} rows @param {number} total @param {number} [earlierTotal]
 */
export function bars(rows, total, earlierTotal = 0) {
  const was = (/** @type {Row} */ row) => (earlierTotal ? (row.earlier ?? 0) / earlierTotal : 0);
  const longest = Math.max(...rows.map((row) => Math.max(total ? row.count / total : 0, was(row))));
  const graded = rows.some((row) => row.right);
  return h(
    "ul",
    { class: rows[0]?.tag == null ? "bars" : "bars tagged" },
    rows.map((row) =>
      h(
        "li",
        { class: row.right ? "right" : (graded || row.aside) && "other" },
        row.tag != null && h("b", { class: "bar-tag" }, row.tag),
        h(
          "span",
          { class: "bar-label" },
          row.right && [verdict(true), " "],
          row.label,
          row.mine && [" ", you()],
        ),
        h(
          "span",
          { class: "bar-track" },
          sized("bar", row.count / total / longest),
          was(row) > 0 && sized("bar ghost", was(row) / longest),
        ),
        h(
          "span",
          { class: "bar-count" },
          earlierTotal > 0 && h("small", { class: "bar-was" }, `${share(row.earlier ?? 0, earlierTotal)} → `),
          h("b", null, share(row.count, total)),
          h("small", { class: "bar-n" }, ` (${row.count})`),
        ),
      ),
    ),
  );
}
