import { accepted, numeral } from "../inputs/accepted.js";
import { percent, short } from "../inputs/plane.js";
import { fill, h } from "../lib/dom.js";
import { bars, chart, ghostNote } from "./bars.js";

/** @typedef {import("./bars.js").Extras} Extras */

/** @param {any} key @returns {number[][]} */
const rightRanges = (key) =>
  (key?.accepted ?? []).flatMap((/** @type {any} */ { credit, range }) => (credit === 1 ? [range] : []));

/** Few different answers get a bar each. @param {any} summary @param {string} unit @param {Extras} extras */
function listed(summary, unit, { key, mine, before }) {
  /** @type {Map<number, number>[]} */
  const [now, earlier] = [new Map(summary.values), new Map(before?.values)];
  const rows = [...new Set([...now.keys(), ...earlier.keys()])]
    .sort((a, b) => a - b)
    .map((value) => ({
      label: `${numeral(value)} ${unit}`,
      count: now.get(value) ?? 0,
      earlier: earlier.get(value),
      right: rightRanges(key).some(([low, high]) => low <= value && value <= high),
      aside: !!key,
      mine: value === mine,
    }));
  return bars(rows, summary.total, before?.total);
}

/** Each bin's share of the answers per unit, so that rounds with other bins compare. @param {any} summary */
const densities = ({ edges, bins, total }) =>
  /** @type {number[]} */ (bins).map((count, index) => {
    const [from, to] = [edges[index], edges[index + 1]];
    return { from, to, count, density: count / total / (to - from) };
  });

/** @param {any} summary @param {Extras} extras */
function histogram(summary, { key, mine, before }) {
  /** @type {number[]} */
  const edges = summary.edges;
  const [low, high] = [edges[0], edges[edges.length - 1]];
  const across = (/** @type {number} */ value) => Math.min(1, Math.max(0, (value - low) / (high - low)));
  const now = densities(summary);
  const earlier = (before?.total ? densities(before) : []).filter(({ from, to }) => to > low && from < high);
  const tallest = Math.max(...[...now, ...earlier].map(({ density }) => density));
  /** @param {string} name @param {number} from @param {number} to @param {number} height @param {string} text */
  function column(name, from, to, height, text) {
    const element = h("span", { class: name }, h("span", null, text));
    const width = across(to) - across(from);
    Object.assign(element.style, {
      left: percent(across(from)),
      width: percent(width),
      height: percent(height),
    });
    return element;
  }
  const stride = Math.ceil(edges.length / (short(high, 13).length > 4 ? 4 : 6));
  const words = now.flatMap(({ from, to, count }) =>
    count ? `${count} from ${numeral(from)} to ${numeral(to)}` : [],
  );
  return h(
    "div",
    { class: "histogram", role: "img", "aria-label": `Answers: ${words.join(", ")}` },
    rightRanges(key).map(([from, to]) => to >= low && from <= high && column("band", from, to, 1, "✓")),
    now.map(
      ({ from, to, count, density }) =>
        count > 0 && column("bin", from, to, (0.85 * density) / tallest, `${count}`),
    ),
    earlier.map(
      ({ from, to, count, density }) =>
        count > 0 && column("ghost", from, to, (0.85 * density) / tallest, ""),
    ),
    typeof mine === "number" && mine >= low && mine <= high && column("own", mine, mine, 1, "You"),
    edges.map((edge, index) => index % stride === 0 && column("edge", edge, edge, 0, short(edge, 13))),
  );
}

/** @type {import("./bars.js").Draw} */
export function draw(host, { unit }, summary, extras = {}) {
  const { key, before } = extras;
  const { total, values, edges, below, above, median } = summary;
  const few = !total || (values && (!before || before.values));
  const notes = total > 0 && [
    `Median ${short(median)} ${unit}`.trim(),
    !few && below > 0 && ` · ${below} below ${short(edges[0], 13)}`,
    !few && above > 0 && ` · ${above} at ${short(edges.at(-1), 13)} or above`,
  ];
  const plot = few ? listed(summary, unit, extras) : histogram(summary, extras);
  const note = h("p", { class: "chart-note" }, notes);
  fill(host, chart(few ? "" : "stretching", key && accepted(key, unit), plot, note, ghostNote(before)));
}
