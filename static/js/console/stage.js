import { say } from "../lib/changes.js";
import { controls } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { figureView } from "../lib/figure.js";
import { latest } from "../lib/latest.js";
import { figureOf } from "../lib/question.js";
import { shownItem } from "../lib/shown.js";

/**
 * The current item as the hall sees it, with the reveal's live controls.
 * @param {HTMLElement} host @param {import("../lib/steering.js").Steering} commands
 */
export function stage(host, commands) {
  return shownItem(host, "h2", (picture) => {
    const [frame, knobs] = [
      h("div", { class: "tunable" }),
      h("section", { "aria-label": "Live controls", hidden: true }),
    ];
    const note = h("p", { class: "notice warn", role: "status" });
    fill(picture, frame, knobs, note);
    const figure = figureView(frame, matchMedia("(min-width: 40rem)").matches ? "wide" : "url");
    /** @type {any} */
    let view;
    /** @type {any} */
    let revealed;
    let refusal = "";
    const explain = () => say(note, view.phase === "revealed" ? refusal || view.figure_error || "" : "");

    const tune = latest(async (/** @type {import("../lib/controls.js").Setting | null} */ setting) => {
      // A setting that waited its turn must not land on the next item.
      if (!picture.isConnected || view.phase !== "revealed") return;
      refusal = await commands.demand({ type: "tune", ...setting }).then(
        () => "",
        (error) => error.message,
      );
      explain();
    });
    const widgets = controls(knobs, tune);

    return (state) => {
      view = state;
      revealed = view.phase === "revealed" ? (view.figure ?? revealed) : undefined;
      const wanted = revealed ?? figureOf(view);
      figure.show(wanted);
      if (revealed) widgets.update({ ...revealed, changed: revealed.changed || !!view.figure_error });
      // Opened on an impossible setting, the console has no controls yet, but can still reset.
      else if (view.figure_error) widgets.update({ controls: [], params: {}, seed: 0, changed: true });
      knobs.hidden = !revealed && !view.figure_error;
      picture.hidden = !wanted && !view.figure_error;
      explain();
    };
  });
}
