import { letter, worded } from "../inputs/parts.js";
import { fill, h } from "../lib/dom.js";
import { chart } from "./bars.js";
import { matrix } from "./matrix.js";

const ordinal = (/** @type {number} */ place) => `${place + 1}${["st", "nd", "rd"][place] ?? "th"}`;

/** @type {import("./bars.js").Draw} */
export function draw(host, { steps }, { places, total }, { key, mine, before } = {}) {
  /** @type {number[]} */
  const indexes = [...steps.keys()];
  const lateness = (/** @type {number} */ step) =>
    indexes.reduce((sum, at) => sum + at * places[step][at], 0);
  /** @type {number[]} */
  const order = key?.order ?? [...indexes].sort((a, b) => lateness(a) - lateness(b));
  const rows = order.map((step, place) => ({
    label: [h("b", null, letter(step)), " ", worded(steps[step])],
    counts: places[step],
    earlier: before?.places[step],
    right: key ? place : undefined,
    mine: mine?.indexOf(step),
  }));
  const corner = key ? "The right order" : "The class’s order";
  fill(host, chart("", matrix(corner, indexes.map(ordinal), rows, total, before?.total)));
}
