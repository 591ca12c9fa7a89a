import { fill, h } from "../lib/dom.js";
import { stylesheet } from "../lib/load.js";
import { draftButton, following } from "./parts.js";
import { ARROWS, legend, offer, plane, short } from "./plane.js";

const KEYS = "Arrow keys move the marker, with Shift in small steps. Enter sends it.";

/** @type {import("./parts.js").Mount} */
export function mount(host, item, submit) {
  stylesheet("plane");
  const surface = plane(item);
  /** @type {number[] | null} */
  let spot = null;
  /** @type {import("./parts.js").State} */
  let state = { value: null, locked: false, key: null };
  const follow = following((value) => {
    spot = value;
  });
  const said = h("p", { class: "muted", "aria-live": "polite" });
  const explained = h("div");
  const send = draftButton(() => submit(spot));

  /** @param {number[]} place */
  function spelt(place) {
    const [across, down] = place.map((share) => Math.round(share * 100));
    if (item.image) return `${across}% across, ${down}% down`;
    return `${item.x_label || "x"} = ${short(place[0], 3)}, ${item.y_label || "y"} = ${short(place[1], 3)}`;
  }

  function show() {
    const { value, locked, key } = state;
    offer(surface, locked, KEYS);
    surface.show(
      key?.regions.map((/** @type {any} */ region) => surface.box("plane-right", region)),
      spot && ["plane-halo", "plane-mine"].map((name) => surface.dots(name, [spot ?? []])),
    );
    const unsent = !value || spelt(value) !== spelt(spot ?? value);
    const text = spot
      ? `${spelt(spot)}${unsent ? ". Enter sends it." : ""}`
      : "Tap a place, or use the arrow keys.";
    if (said.textContent !== text) said.textContent = text;
    said.hidden = locked;
    send.show(spot && unsent && !locked);
    fill(explained, key && legend(["right", "✓ Right region"], spot && ["mine", "You"]));
  }

  surface.area.addEventListener("click", (event) => {
    if (state.locked) return;
    spot = surface.spot(surface.pointed(event));
    show();
    submit(spot);
  });
  surface.area.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (state.locked || !(arrow || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    const shares = spot ? surface.shares(spot) : [0.5, 0.5];
    spot = surface.spot(
      shares.map((share, axis) => share + (arrow?.[axis] ?? 0) * (event.shiftKey ? 0.01 : 0.05)),
    );
    show();
    if (!arrow) submit(spot);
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
