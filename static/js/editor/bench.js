/** An experiment with its figure, its claim and every control. The editor and the gallery share it. */

import { api } from "../lib/api.js";
import { controls } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { figureView } from "../lib/figure.js";
import { latest } from "../lib/latest.js";

/** @typedef {import("../lib/controls.js").Control} Control */
/** @typedef {import("../lib/controls.js").Setting} Setting */
/** @typedef {{name: string, title: string, summary: string, claim: string, controls: (Control & {live: boolean})[], takes_data: boolean}} Experiment */

/** @type {Promise<{experiments: Experiment[], problems: Record<string, string>}> | undefined} */
let listed;

export function catalogue() {
  listed ??= api("api/experiments").catch((error) => {
    listed = undefined;
    throw error;
  });
  return listed;
}

/**
 * `onchange` gets only the parameters that differ from their defaults.
 * @param {HTMLElement} host @param {Experiment} experiment
 * @param {Setting & {table?: string}} start `table` is the hash of the lecturer's own data.
 * @param {(setting: Setting) => void} onchange
 * @param {(result: {settings: string}) => void} [onresult]
 */
export function bench(host, experiment, { table, ...start }, onchange, onresult) {
  const [figureHost, controlsHost] = [h("div", { class: "bench-figure" }), h("div")];
  const verdict = h("p", { class: "notice", role: "status" }, "Running the experiment…");
  fill(host, h("div", { class: "stack" }, figureHost, verdict, controlsHost));
  const figure = figureView(figureHost, "url");
  const defaults = Object.fromEntries(experiment.controls.map((control) => [control.name, control.default]));
  let setting = start;
  let offered = experiment.controls;

  const run = latest(async (/** @type {Setting} */ asked) => {
    try {
      const result = await api(`api/experiments/${experiment.name}/run`, { body: { ...asked, table } });
      figure.show({ ...result, holds: undefined });
      onresult?.(result);
      offered = experiment.controls.filter(({ name, live }) => !live || result.effective.includes(name));
      drawControls();
      verdict.className = result.holds ? "notice right" : "notice warn";
      const lead = result.holds ? "The claim holds. " : "With these settings the claim does not hold. ";
      fill(verdict, h("strong", null, lead), experiment.claim);
    } catch (error) {
      verdict.className = "notice wrong";
      verdict.textContent = /** @type {Error} */ (error).message;
    }
  });

  const panel = controls(controlsHost, (moved) => {
    const params = Object.entries(moved ? { ...setting.params, ...moved.params } : {});
    const own = params.filter(([name, value]) => name in defaults && value !== defaults[name]);
    setting = { params: Object.fromEntries(own), seed: moved?.seed ?? 0 };
    onchange(setting);
    drawControls();
    run(setting);
  });

  function drawControls() {
    const changed = setting.seed !== 0 || Object.keys(setting.params).length > 0;
    panel.update({
      controls: offered,
      params: { ...defaults, ...setting.params },
      seed: setting.seed,
      changed,
    });
  }
  drawControls();
  run(setting);
}
