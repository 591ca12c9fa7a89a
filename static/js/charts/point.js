import { legend, plane } from "../inputs/plane.js";
import { fill, h } from "../lib/dom.js";
import { chart } from "./bars.js";

/** Pixels to a cell. The browser smooths the rest. */
const FINE = 4;
/** The blur's standard deviation, in pixels. */
const SPREAD = 5;

/** @param {{cells: number[], columns: number}} summary @param {boolean} fromTop */
function heat({ cells, columns }, fromTop) {
  const [width, height] = [columns * FINE, (cells.length / columns) * FINE];
  const field = new Float32Array(width * height);
  const reach = 3 * SPREAD;
  const bell = Array.from({ length: 2 * reach + 1 }, (_, at) =>
    Math.exp(-((at - reach) ** 2) / (2 * SPREAD ** 2)),
  );
  for (const [index, count] of cells.entries()) {
    if (!count) continue;
    const row = (Math.floor(index / columns) + 0.5) * FINE;
    const [x, y] = [((index % columns) + 0.5) * FINE, fromTop ? row : height - row];
    for (let py = Math.max(0, y - reach); py <= Math.min(height - 1, y + reach); py++) {
      for (let px = Math.max(0, x - reach); px <= Math.min(width - 1, x + reach); px++) {
        field[py * width + px] += count * bell[px - x + reach] * bell[py - y + reach];
      }
    }
  }
  const hottest = field.reduce((a, b) => Math.max(a, b), 2);
  const pixels = new ImageData(width, height);
  // From faint yellow to deep red: lightness carries the scale, whichever hues a viewer can tell apart.
  field.forEach((value, index) => {
    const hot = value / hottest;
    pixels.data.set([255 - 50 * hot, 205 - 170 * hot, 40, 215 * hot ** 0.6], 4 * index);
  });
  const canvas = h("canvas", { width, height });
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  return canvas;
}

/** @type {import("./bars.js").Draw} */
export function draw(host, item, summary, { key, mine, before } = {}) {
  const surface = plane(item);
  surface.area.insertBefore(heat(summary, !!item.image), surface.area.lastChild);
  surface.area.setAttribute("role", "img");
  surface.area.setAttribute("aria-label", `${surface.description}. A heat map of ${summary.total} answers.`);
  surface.show(
    before && surface.dots("plane-earlier", before.dots),
    surface.dots("plane-votes", summary.dots),
    key?.regions.map((/** @type {any} */ region) => surface.box("plane-right", region)),
    mine && ["plane-halo", "plane-mine"].map((name) => surface.dots(name, [mine])),
  );
  const explained = legend(
    ["heat", "The class"],
    before && ["earlier", "Previous vote"],
    key && ["right", "✓ Right region"],
    mine && ["mine", "You"],
  );
  fill(host, chart("on-plane stretching", surface.element, explained));
}
