import { verdict } from "../inputs/parts.js";
import { h } from "../lib/dom.js";
import { share } from "./bars.js";

/**
 * A table of shares, each cell as dark as its share.
 * @param {string} corner @param {import("./bars.js").Child[]} heads
 * @param {{label: import("./bars.js").Child, counts: number[], earlier?: number[], right?: number,
 *   mine?: number | null}[]} rows
 * @param {number} total @param {number} [earlierTotal]
 */
export function matrix(corner, heads, rows, total, earlierTotal = 0) {
  const body = rows.map(({ label, counts, earlier, right, mine }) => {
    const cells = counts.map((count, column) => {
      const cell = h(
        "td",
        { class: `${column === right ? "right" : ""} ${column === mine ? "own" : ""}` },
        column === right && [verdict(true), " "],
        count || column === right ? share(count, total) : h("span", { class: "sr-only" }, "0%"),
        column === mine && h("small", null, "You"),
        earlierTotal > 0 &&
          !!earlier?.[column] &&
          h("small", null, `was ${share(earlier[column], earlierTotal)}`),
      );
      cell.style.setProperty("--size", `${total ? (45 * count) / total : 0}%`);
      return cell;
    });
    return h("tr", null, h("th", { scope: "row" }, label), cells);
  });
  const head = h(
    "tr",
    null,
    [corner, ...heads].map((text) => h("th", { scope: "col" }, text)),
  );
  const table = h("table", { class: "matrix" }, h("thead", null, head), h("tbody", null, body));
  return h("div", { class: "matrix-box", tabindex: heads.length > 4 && 0 }, table);
}
