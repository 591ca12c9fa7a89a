import { fill, h, svg } from "../lib/dom.js";

/** @typedef {number[]} Spot x and y in the item's units. */

/** @param {number} share */
export const percent = (share) => `${(share * 100).toFixed(2)}%`;

/** A number as an axis shows it. @param {number} number @param {number} [digits] */
export function short(number, digits = 6) {
  const near = Number(number.toPrecision(digits));
  const extreme = near && (Math.abs(near) >= 1e7 || Math.abs(near) < 1e-4);
  return (extreme ? near.toExponential().replace("+", "") : `${near}`).replace(/^-/, "−");
}

/** About five round numbers along an axis. @param {number[]} axis */
function ticks([low, high]) {
  const rough = (high - low) / 6;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((digit) => digit * power >= rough) ?? 10);
  const first = Math.ceil(low / step - 1e-9);
  return Array.from(
    { length: Math.floor(high / step + 1e-9) - first + 1 },
    (_, index) => (first + index) * step,
  );
}

/**
 * An item's image, or its axes and data. Shapes stretch with the box while strokes and labels keep
 * their size, so it can take any shape without being drawn again.
 * @param {any} item
 */
export function plane(item) {
  const { x, y, image } = item;
  const across = (/** @type {number} */ value) => (value - x[0]) / (x[1] - x[0]);
  /** An image counts from its top, and axes from their bottom. @param {number} share */
  const flip = (share) => (image ? share : 1 - share);
  const down = (/** @type {number} */ value) => flip((value - y[0]) / (y[1] - y[0]));
  /** @param {Spot} spot */
  const at = ([px, py]) =>
    [across(px), down(py)].map((share) => Math.min(9e3, Math.max(-9e3, share * 1e3)).toFixed(1));
  /** @param {string} name @param {string} d */
  const path = (name, d) => svg("path", { class: name, d });
  /** @param {string} name @param {Spot[]} spots */
  const dots = (name, spots) => path(name, spots.map((spot) => `M${at(spot)}h.01`).join(""));
  /** @param {string} name @param {(Spot | null)[]} spots A null lifts the pen. */
  const line = (name, spots) =>
    path(
      name,
      spots.map((spot, index) => (spot ? `${spots[index - 1] ? "L" : "M"}${at(spot)}h0` : "")).join(""),
    );
  /** @param {string} name @param {{x: number[], y: number[], round?: boolean}} region */
  function box(name, region) {
    const [[left, one], [right, other]] = [0, 1].map((end) => at([region.x[end], region.y[end]]).map(Number));
    const [width, height] = [right - left, Math.abs(one - other)];
    const corners = region.round && { rx: width / 2, ry: height / 2 };
    return svg("rect", { class: name, x: left, y: Math.min(one, other), width, height, ...corners });
  }
  /** @param {"left" | "top"} side @param {number[]} axis @param {(value: number) => number} share */
  const labels = (side, axis, share) =>
    ticks(axis).map((value) => {
      const label = h("span", null, short(value, 12));
      label.style[side] = percent(share(value));
      return label;
    });

  const layer = svg("g");
  const grid = () => [
    ...ticks(x).map((value) => `M${across(value) * 1e3},0v1000`),
    ...ticks(y).map((value) => `M0,${down(value) * 1e3}h1000`),
  ];
  const area = h(
    "div",
    { class: "plane-area", html: image },
    svg(
      "svg",
      { viewBox: "0 0 1000 1000", preserveAspectRatio: "none", "aria-hidden": "true" },
      item.span && box("plane-span", { x: item.span, y }),
      !image && path("plane-grid", grid().join("")),
      dots("plane-data", item.points),
      layer,
    ),
  );
  area.querySelector("img")?.setAttribute("alt", item.alt);
  const heights = h("div", { class: "plane-y", "aria-hidden": "true" }, labels("top", y, down));
  heights.style.width = `${Math.max(...ticks(y).map((value) => short(value, 12).length)) + 0.7}ch`;
  const axes = [
    heights,
    h("div", { class: "plane-x", "aria-hidden": "true" }, labels("left", x, across)),
    item.y_label && h("div", { class: "plane-y-name" }, item.y_label),
    item.x_label && h("div", { class: "plane-x-name" }, item.x_label),
  ];
  const range = (/** @type {number[]} */ axis) => axis.map((end) => short(end, 3)).join(" to ");
  return {
    element: h("div", { class: image ? "plane-image" : "plane" }, area, !image && axes),
    area,
    dots,
    line,
    box,
    /** For those who cannot see it. */
    description: image
      ? item.alt || "An image"
      : `A plot of ${item.y_label || "y"} from ${range(y)} against ${item.x_label || "x"} from ${range(x)}` +
        (item.points.length ? `, with ${item.points.length} data points` : ""),
    /** @param {...import("../lib/dom.js").Child} shapes */
    show: (...shapes) => fill(layer, ...shapes),
    /** The spot at these shares of the width and of the height from the top. @param {number[]} shares */
    spot(shares) {
      const [right, below] = shares.map((share) => Math.min(1, Math.max(0, share)));
      return [x[0] + right * (x[1] - x[0]), y[0] + flip(below) * (y[1] - y[0])];
    },
    /** @param {Spot} spot */
    shares: ([px, py]) => [across(px), down(py)],
    /** @param {MouseEvent} event */
    pointed({ clientX, clientY }) {
      const { left, top, width, height } = area.getBoundingClientRect();
      return [(clientX - left) / width, (clientY - top) / height];
    },
  };
}

/** A sketch's heights as spots. @param {any} item @param {(number | null)[]} heights */
export const along = ({ span: [from, to], samples }, heights) =>
  heights.map((height, index) =>
    height == null ? null : [from + ((to - from) * index) / (samples - 1), height],
  );

/** @param {...(false | null | undefined | [shape: string, text: string])} entries */
export const legend = (...entries) =>
  h(
    "p",
    { class: "plane-legend" },
    entries.map((entry) => entry && h("span", { class: `is-${entry[0]}` }, entry[1])),
  );

/** @type {Record<string, number[]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Makes the plane take keys and touches while voting is open, and a plain picture otherwise.
 * @param {ReturnType<typeof plane>} surface @param {boolean} locked @param {string} keys
 */
export function offer({ area, description }, locked, keys) {
  area.setAttribute("role", locked ? "img" : "application");
  area.setAttribute("aria-label", locked ? description : `${description}. ${keys}`);
  if (locked) area.removeAttribute("tabindex");
  else area.tabIndex = 0;
}
