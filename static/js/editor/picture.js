/** The image that students tap, on which the right regions are drawn by dragging. */

import { toast } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { attach, pick, takeFiles } from "./uploads.js";

/** @typedef {{x: number[], y: number[], round: boolean}} Region */

const SMALLEST = 0.02;

/**
 * @param {import("./specs.js").Schema} schema @param {import("./specs.js").Spec} spec Changed in place.
 * @param {() => void} redraw @param {import("./text.js").Files} files
 */
export function pictureField(schema, spec, redraw, files) {
  /** @param {Record<string, unknown>} change */
  function set(change) {
    Object.assign(spec, change);
    redraw();
  }
  /** @param {File} file */
  const use = (file) =>
    attach(file, "images", files).then(
      (image) => set({ image, x: null, y: null, region: spec.image ? spec.region : [] }),
      toast,
    );
  /** @param {string} label @param {() => void} onclick */
  const button = (label, onclick) => h("button", { type: "button", class: "button small", onclick }, label);
  const element = h(
    "fieldset",
    { class: "field whole" },
    h("legend", null, schema.title),
    files[spec.image] &&
      canvas(files[spec.image], spec.region, (region) => set({ region: [...spec.region, region] })),
    h(
      "div",
      { class: "row" },
      button(spec.image ? "Change image" : "Choose an image", async () => use(await pick("image/*"))),
      spec.image && button("Remove image", () => set({ image: null, region: [] })),
      spec.region.length > 0 && button("Clear regions", () => set({ region: [] })),
    ),
    h(
      "span",
      { class: "hint" },
      spec.image ? "Drag across the image to mark where a tap is right." : schema.description,
    ),
  );
  takeFiles(element, use);
  return element;
}

/** @param {string} hash @param {Region[]} regions @param {(region: Region) => void} add */
function canvas(hash, regions, add) {
  const image = h("img", { src: `media/${hash}`, alt: "", draggable: "false" });
  const element = h("div", { class: "picture" }, image, regions.map(outline));
  /** @param {PointerEvent} event */
  function place({ clientX, clientY }) {
    const { left, top, width, height } = image.getBoundingClientRect();
    const shares = [(clientX - left) / width, (clientY - top) / height];
    return shares.map((share) => Number(Math.min(1, Math.max(0, share)).toFixed(3)));
  }
  element.onpointerdown = (down) => {
    /** @param {PointerEvent} event */
    const region = (event) => {
      const [x, y] = [0, 1].map((axis) => [place(down)[axis], place(event)[axis]].sort((a, b) => a - b));
      return { x, y, round: false };
    };
    element.setPointerCapture(down.pointerId);
    element.onpointermove = (move) => fill(element, image, [...regions, region(move)].map(outline));
    element.onlostpointercapture = () => {
      element.onpointermove = null;
      fill(element, image, regions.map(outline));
    };
    element.onpointerup = (up) => {
      const drawn = region(up);
      if ([drawn.x, drawn.y].every(([from, to]) => to - from >= SMALLEST)) add(drawn);
    };
  };
  return element;
}

/** @param {Region} region */
function outline({ x, y, round }) {
  const box = h("span", { class: round ? "region round" : "region" });
  box.style.inset = [y[0], 1 - x[1], 1 - y[1], x[0]].map((share) => `${share * 100}%`).join(" ");
  return box;
}
