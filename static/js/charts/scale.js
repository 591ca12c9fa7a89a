import { worded } from "../inputs/parts.js";
import { fill, h } from "../lib/dom.js";
import { bars, chart, ghostNote } from "./bars.js";

/** @type {import("./bars.js").Draw} */
export function draw(host, { labels, first }, { counts, total, mean, median }, { mine, before } = {}) {
  const rows = labels.map((/** @type {string} */ html, /** @type {number} */ index) => ({
    tag: index + first,
    label: html !== `${index + first}` && worded(html),
    count: counts[index],
    earlier: before?.counts[index],
    mine: mine === index,
  }));
  const was = before?.total ? ` (was ${before.mean.toFixed(1)})` : "";
  const middle =
    total > 0 && h("p", { class: "chart-note" }, `Mean ${mean.toFixed(1)}${was} · Median ${median}`);
  fill(host, chart("", bars(rows, total, before?.total), middle, ghostNote(before)));
}
