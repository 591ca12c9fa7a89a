import { dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { input } from "../lib/kinds.js";
import { perform, wireButtons } from "../reports/calls.js";
import { drawn, report } from "../reports/distributions.js";

/**
 * The key is entered as a student would enter the answer.
 * @param {string} index
 */
async function askForKey(index) {
  const { item, key, extensible } = report.items[index];
  const { mount } = await input(item.kind);
  const host = h("div");
  /** @type {unknown} */
  let value;
  /** @param {string} label @param {boolean} also */
  const saver = (label, also) =>
    h(
      "button",
      {
        class: also ? "button" : "button primary",
        disabled: true,
        onclick: () =>
          perform({
            path: `api/sessions/${report.session}/commands`,
            body: { type: "key", item: item.index, value, also },
            done: "Everything has been regraded.",
          }).then(() => box.close()),
      },
      label,
    );
  const buttons = [...(extensible ? [saver("Accept it too", true)] : []), saver("Make it the key", false)];
  const box = dialog(
    `${key ? "Change" : "Set"} the key of question ${item.index + 1}`,
    h("p", { class: "muted" }, "Answer as a student would, then choose what to do with that answer."),
    host,
    h("div", { class: "actions" }, buttons),
  );
  // What has been typed since the last Send is not what would be saved.
  host.addEventListener(
    "input",
    () => {
      for (const button of buttons) button.disabled = true;
    },
    { capture: true },
  );
  const field = mount(host, item, (answer) => {
    value = answer;
    field.update({ value, locked: false, key: null });
    for (const button of buttons) button.disabled = false;
  });
  field.update({ value: null, locked: false, key: null });
}

wireButtons(report.course);
for (const button of document.querySelectorAll("button")) {
  const { key } = button.dataset;
  if (key) button.addEventListener("click", () => askForKey(key));
}

// The charts above a linked question have pushed it down since the browser scrolled there.
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
if (arrival?.type === "navigate") drawn.then(() => document.querySelector(":target")?.scrollIntoView());
