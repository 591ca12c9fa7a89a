import { along, legend, plane, short } from "../inputs/plane.js";
import { fill, h } from "../lib/dom.js";
import { chart } from "./bars.js";

const [WIDTH, HEIGHT] = [960, 540];
/** A violet that shows on light and dark, and on paper. */
const INK = [118, 112, 240];

/** @param {string} packed Base64 of zlib. */
async function unpacked(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Int8Array(await new Response(stream).arrayBuffer());
}

/**
 * Counts the sketches over each pixel, which is far quicker than stroking a thousand clear lines.
 * @param {HTMLCanvasElement} canvas @param {Int8Array} steps @param {number} samples @param {number} levels
 */
function paint(canvas, steps, samples, levels) {
  const { width } = canvas;
  const counts = new Uint16Array(width * HEIGHT);
  const rows = new Float32Array(samples);
  for (let start = 0; start < steps.length; start += samples) {
    // Heights come in coarse levels. An offset within one level keeps curves from forming stripes.
    let level = (((start / samples) * 0.618) % 1) - 0.5;
    for (let index = 0; index < samples; index++) {
      level += steps[start + index];
      rows[index] = (1 - level / levels) * (HEIGHT - 1);
    }
    let last = rows[0];
    for (let x = 0; x < width; x++) {
      const at = (x * (samples - 1)) / width;
      const row = rows[at | 0] + (rows[(at | 0) + 1] - rows[at | 0]) * (at % 1);
      const bottom = Math.min(HEIGHT - 1, Math.max(row, last) + 1);
      for (let y = Math.max(0, Math.min(row, last) - 1) | 0; y <= bottom; y++) counts[y * width + x]++;
      last = row;
    }
  }
  const opacity = Math.min(0.45, Math.max(0.04, 2.2 / Math.sqrt(steps.length / samples)));
  const shades = Array.from({ length: 128 }, (_, count) => 215 * (1 - (1 - opacity) ** count));
  const pixels = new ImageData(width, HEIGHT);
  for (let index = 0; index < counts.length; index++) {
    if (!counts[index]) continue;
    for (let channel = 0; channel < 3; channel++) pixels.data[4 * index + channel] = INK[channel];
    pixels.data[4 * index + 3] = shades[Math.min(127, counts[index])];
  }
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
}

/** @type {import("./bars.js").Draw} */
export function draw(host, item, { total, drawn, curves, levels, median }, { key, mine, before } = {}) {
  const surface = plane(item);
  const [left, right] = item.span.map((/** @type {number} */ x) => surface.shares([x, 0])[0]);
  const canvas = h("canvas", { width: Math.ceil(WIDTH * (right - left)), height: HEIGHT });
  Object.assign(canvas.style, { left: `${left * 100}%`, width: `${(right - left) * 100}%` });
  surface.area.prepend(canvas);
  // Safari before 16.4 cannot unpack them, and shows the median alone.
  if (drawn && "DecompressionStream" in window) {
    unpacked(curves).then((steps) => paint(canvas, steps, item.samples, levels));
  }
  const course = total ? [0, median.length >> 1, median.length - 1].map((at) => short(median[at], 2)) : [];
  const words = total ? ` Their median goes from ${course[0]} through ${course[1]} to ${course[2]}.` : "";
  surface.area.setAttribute("role", "img");
  surface.area.setAttribute("aria-label", `${surface.description}, and ${total} sketches.${words}`);
  surface.show(
    before && surface.line("plane-former", along(item, before.median)),
    ["plane-casing", "plane-median"].map((name) => surface.line(name, along(item, median))),
    mine && surface.line("plane-drawn", along(item, mine)),
    key && ["plane-casing", "plane-model"].map((name) => surface.line(name, key.prediction)),
  );
  const explained = legend(
    key && ["model", "✓ The model as asked"],
    ["median", "Class median"],
    ["sketches", drawn < total ? `${drawn} of ${total} sketches` : "Sketches"],
    before && ["former", "Previous median"],
    mine && ["drawn", "You"],
  );
  fill(host, chart("on-plane stretching", surface.element, explained));
}
