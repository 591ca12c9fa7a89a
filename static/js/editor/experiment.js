/** The part of the form that picks an item's experiment and its data. */

import { toast } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { bench, catalogue } from "./bench.js";
import { labelled } from "./fields.js";
import { attach, pick } from "./uploads.js";

const CLASS_DATA = "class";

/**
 * @param {HTMLElement} host @param {import("./specs.js").Item} item Changed in place.
 * @param {() => void} changed @param {import("./text.js").Files} files
 */
export async function experimentFields(host, item, changed, files) {
  fill(host, h("p", { class: "muted" }, "Loading the experiments…"));
  const { experiments } = await catalogue().catch((error) => {
    toast(error);
    return { experiments: [] };
  });
  const [dataHost, benchHost, summary] = [h("div", { class: "row" }), h("div"), h("p", { class: "hint" })];

  /** @param {Partial<import("./specs.js").Item>} change */
  function set(change) {
    Object.assign(item, change);
    changed();
    draw();
  }

  function draw() {
    const experiment = experiments.find(({ name }) => name === item.experiment);
    summary.textContent =
      experiment?.summary ?? "Its data show while students vote, and its result at the reveal.";
    fill(dataHost, experiment?.takes_data && dataButtons());
    fill(benchHost);
    if (!experiment) return;
    const start = { params: item.params, seed: item.seed, table: files[item.data ?? ""] };
    bench(benchHost, experiment, start, (setting) => {
      Object.assign(item, setting);
      changed();
    });
  }

  function dataButtons() {
    const own = item.data !== null && item.data !== CLASS_DATA;
    const upload = async () =>
      attach(await pick(".csv,.tsv,.txt"), "tables", files).then((data) => set({ data }), toast);
    /** @param {string} label @param {boolean} pressed @param {() => void} onclick */
    const button = (label, pressed, onclick) =>
      h("button", { type: "button", class: "button small", "aria-pressed": String(pressed), onclick }, label);
    return [
      h("strong", null, "Data"),
      button("Built-in shape", item.data === null, () => set({ data: null })),
      button(own ? String(item.data) : "Upload a CSV…", own, upload),
      button("The class's answers", item.data === CLASS_DATA, () => set({ data: CLASS_DATA })),
      item.data === CLASS_DATA &&
        h("p", { class: "hint" }, "Until the class has answered, a built-in shape stands in."),
    ];
  }

  const unknown = item.experiment && !experiments.some(({ name }) => name === item.experiment);
  const menu = h(
    "select",
    { onchange: () => set({ experiment: menu.value || null, params: {}, seed: 0, data: null }) },
    h("option", { value: "" }, "None"),
    unknown && h("option", { value: item.experiment, selected: true }, `${item.experiment} (not found)`),
    experiments.map(({ name, title }) =>
      h("option", { value: name, selected: name === item.experiment }, title),
    ),
  );
  fill(host, labelled("Experiment to run", menu), summary, dataHost, benchHost);
  draw();
}
