import { fill, h } from "../lib/dom.js";
import { stylesheet } from "../lib/load.js";
import { draftButton, following, same } from "./parts.js";
import { ARROWS, along, legend, offer, plane, short } from "./plane.js";

const KEYS =
  "Up and Down move the pen, with Shift in small steps. Right and Left draw. Enter sends the curve.";
/** How many samples a stroke may stop short of an edge, or skip, and still count as whole. */
const SLACK = 3;
const KEY_STRIDE = 4;

/**
 * The heights with small gaps bridged, or null while too much is missing.
 * @param {(number | null)[]} heights
 */
function completed(heights) {
  const known = heights.flatMap((height, index) => (height == null ? [] : [{ index, height }]));
  const whole = heights.map((_, at) => {
    const before = known.findLast(({ index }) => index <= at);
    const after = known.find(({ index }) => index >= at);
    const [from, to] = [before ?? after, after ?? before];
    if (!from || !to || Math.min(Math.abs(at - from.index), Math.abs(to.index - at)) > SLACK) return null;
    return from.height + (to.height - from.height) * ((at - from.index) / (to.index - from.index || 1));
  });
  return whole.includes(null) ? null : whole;
}

/** @type {import("./parts.js").Mount} */
export function mount(host, item, submit) {
  stylesheet("plane");
  const { span, samples } = item;
  const surface = plane(item);
  const blank = () => Array(samples).fill(null);
  /** @type {(number | null)[]} */
  let heights = blank();
  /** Where the finger was last, while it is down. @type {number[] | null} */
  let finger = null;
  /** The keyboard's pen. @type {{index: number, height: number} | null} */
  let pen = null;
  /** @type {import("./parts.js").State} */
  let state = { value: null, locked: false, key: null };
  const follow = following((value) => {
    if (state.locked) finger = pen = null;
    if (!finger) heights = value ? [...value] : blank();
  });
  const said = h("p", { class: "muted", "aria-live": "polite" }, "Draw across the shaded part.");
  const explained = h("div");
  const send = draftButton(finish);

  /** Draws a straight line between two [sample, height] pairs. @param {number[]} from @param {number[]} to */
  function stroke([start, low], [end, high]) {
    const [first, last] = [Math.ceil(Math.min(start, end)), Math.floor(Math.max(start, end))];
    for (let index = Math.max(0, first); index <= Math.min(samples - 1, last); index++) {
      heights[index] = start === end ? high : low + ((high - low) * (index - start)) / (end - start);
    }
  }

  function finish() {
    const whole = completed(heights);
    said.textContent = whole
      ? "Draw over any part to change it."
      : "Keep going: cross all of the shaded part.";
    heights = whole ?? heights;
    show();
    if (whole) submit([...whole]);
  }

  /** @param {PointerEvent} event */
  function trace(event) {
    const [x, y] = surface.spot(surface.pointed(event));
    const here = [((x - span[0]) / (span[1] - span[0])) * (samples - 1), y];
    stroke(finger ?? here, here);
    finger = here;
    show();
  }

  function show() {
    const { locked, key } = state;
    offer(surface, locked, KEYS);
    const nib = pen && along(item, Array(samples).fill(pen.height))[pen.index];
    surface.show(
      key && surface.line("plane-model", key.prediction),
      surface.line("plane-drawn", along(item, heights)),
      nib && surface.dots("plane-mine", [nib]),
    );
    said.hidden = locked;
    send.show(pen && completed(heights) && !same(heights, state.value));
    fill(explained, key && legend(["model", "✓ The model as asked"], state.value && ["drawn", "You"]));
    return nib;
  }

  const { area } = surface;
  area.classList.add("drawable");
  area.addEventListener("pointerdown", (event) => {
    if (state.locked || !event.isPrimary) return;
    area.setPointerCapture(event.pointerId);
    pen = null;
    trace(event);
  });
  area.addEventListener("pointermove", (event) => finger && event.isPrimary && trace(event));
  area.addEventListener("lostpointercapture", (event) => {
    if (!finger || !event.isPrimary) return;
    finger = null;
    finish();
  });
  area.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (state.locked || !(arrow || event.key === "Enter")) return;
    event.preventDefault();
    if (!arrow) return finish();
    const from = pen ?? { index: 0, height: heights[0] ?? (item.y[0] + item.y[1]) / 2 };
    heights[from.index] ??= from.height;
    const index = Math.min(samples - 1, Math.max(0, from.index + arrow[0] * KEY_STRIDE));
    const below = surface.shares([0, heights[index] ?? from.height])[1];
    const height = surface.spot([0, below + arrow[1] * (event.shiftKey ? 0.01 : 0.05)])[1];
    pen = { index, height };
    // The pen is a joint: the stretches on both sides of it follow.
    for (const side of [index - KEY_STRIDE, index, index + KEY_STRIDE]) {
      const neighbour = side === index ? height : heights[side];
      if (neighbour != null) stroke([side, neighbour], [index, height]);
    }
    const [x, y] = (show() ?? []).map((value) => short(value, 3));
    said.textContent = `x = ${x}, y = ${y}. ${completed(heights) ? "Enter sends the curve." : "Right draws on."}`;
  });
  fill(host, h("div", { class: "answering on-plane" }, surface.element, said, send.element, explained));
  show();
  return {
    update(next) {
      state = next;
      follow(next);
      show();
    },
  };
}
