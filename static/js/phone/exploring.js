import { api } from "../lib/api.js";
import { changes, say } from "../lib/changes.js";
import { jittered } from "../lib/connection.js";
import { fill, h } from "../lib/dom.js";
import { figureView } from "../lib/figure.js";
import { latest } from "../lib/latest.js";
import { needed } from "../lib/load.js";
import { figureOf } from "../lib/question.js";

/** @typedef {import("../lib/controls.js").Setting} Setting */

/**
 * An item's figure. After the reveal it follows the lecturer until the student moves a control, and
 * again after "Reset".
 * @param {HTMLElement} host @param {string | undefined} path Where figures at other settings are made.
 */
export function exploring(host, path) {
  const [frame, knobs] = [h("div", { class: "tunable" }), h("div")];
  const note = h("p", { role: "status", class: "notice" });
  const panel = h("section", { class: "explore", hidden: true }, h("h2", null, "Try it yourself"), knobs);
  fill(host, frame, note, panel);
  const figure = figureView(frame, matchMedia("(min-width: 48rem)").matches ? "wide" : "url");
  const newPhase = changes();
  /** @type {any} */
  let view;
  /** @type {Setting | null} */
  let wanted = null;
  /** @type {any} */
  let mine;
  let problem = "";
  /** @type {Promise<{update: (offer: any) => void}> | undefined} */
  let widgets;

  const run = latest(async (/** @type {Setting} */ setting) => {
    const query = new URLSearchParams({ params: JSON.stringify(setting.params), seed: `${setting.seed}` });
    try {
      const made = await api(`${path}?${query}`);
      if (wanted) mine = made;
      problem = "";
    } catch (/** @type {any} */ error) {
      const busy = error.status === 429;
      problem = busy ? "Many are exploring just now. Your figure is on its way." : error.message;
      if (busy) setTimeout(() => wanted === setting && host.isConnected && run(setting), jittered(1500));
    }
    draw();
  });

  /** @param {Setting | null} setting */
  function move(setting) {
    wanted = setting;
    if (setting) return run(setting);
    mine = undefined;
    draw();
  }

  function draw() {
    const shown = mine ?? figureOf(view);
    figure.show(shown);
    const waiting = view.has_figure && !shown && (view.figure_error ? "" : "Running the experiment…");
    const failed = !shown && view.figure_error && "The figure could not be drawn.";
    say(note, (wanted && problem) || failed || waiting || "", wanted && problem ? "notice warn" : "notice");
    if (view.phase !== "revealed") panel.hidden = true;
    if (!path || !shown?.controls) return;
    widgets ??= needed(import("../lib/controls.js")).then(({ controls }) => controls(knobs, move));
    widgets.then(({ update }) => update({ ...shown, changed: !!mine }));
    panel.hidden = false;
  }

  return {
    /** @param {any} latestView */
    show(latestView) {
      view = latestView;
      if (newPhase(view.phase === "revealed")) move(null);
      else draw();
    },
  };
}
