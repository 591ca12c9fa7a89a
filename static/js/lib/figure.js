import { say } from "./changes.js";
import { fill, h } from "./dom.js";
import { latest } from "./latest.js";
import { stylesheet } from "./load.js";

/**
 * @typedef {{url: string, wide: string, alt: string, caption?: string, changed?: boolean, holds?: boolean,
 *   gives_key?: boolean}} Figure
 */

/** @param {Figure} figure */
function caveat({ changed, holds, gives_key }) {
  if (changed && gives_key)
    return "Changed settings: the key, scores and explanation are for the original ones";
  if (holds === false) {
    return changed
      ? "Changed settings: here the original result does not hold"
      : "On this data set the expected result does not hold";
  }
  return changed ? "Changed settings" : "";
}

/**
 * A figure that never flickers: the next image is decoded out of sight, and takes the place of the
 * last one together with its own caption.
 * @param {HTMLElement} host @param {"url" | "wide"} layout @param {() => void} [ondrawn]
 */
export function figureView(host, layout, ondrawn) {
  const styled = stylesheet("figure");
  const frame = h("div", { class: "frame" });
  const note = h("span");
  const caption = h("span");
  const element = h("figure", { class: "figure", hidden: true }, frame, h("figcaption", null, note, caption));
  fill(host, element);
  let again = 0;
  /** @type {Figure | undefined} */
  let wanted;

  const draw = latest(async (/** @type {Figure} */ figure) => {
    let image = frame.querySelector("img");
    if (image?.getAttribute("src") !== figure[layout]) {
      image = h("img", { src: figure[layout] });
      try {
        await Promise.all([image.decode(), styled]);
      } catch {
        again = setTimeout(() => wanted && host.isConnected && draw(wanted), 2000);
        return;
      }
    }
    if (!wanted) return;
    image.alt = figure.alt;
    if (!image.parentNode) fill(frame, image);
    say(note, caveat(figure), figure.holds === false ? "caveat broken" : "caveat");
    say(caption, figure.caption ?? "");
    element.hidden = false;
    ondrawn?.();
  });

  return {
    /** @param {Figure | undefined} figure */
    show(figure) {
      clearTimeout(again);
      wanted = figure;
      if (figure) draw(figure);
      else element.hidden = true;
    },
  };
}
