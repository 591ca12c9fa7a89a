import { dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";

const SWITCHES = [
  ["locked", "Lock joining", "Nobody new gets in. Those who have joined stay."],
  ["questions", "Questions and pace signal", "Students can ask anonymously, and say that you are too fast."],
  [
    "unmoderated",
    "Show students' texts unchecked",
    "Answers and questions reach the hall without your approval.",
  ],
  ["leaderboard", "Leaderboard", "With generated nicknames. Only revealed questions count."],
  ["speed_points", "Points for speed", "On the leaderboard only. Reports count correctness alone."],
];

/**
 * @param {Record<string, any>} options The session's, as they are now.
 * @param {import("../lib/steering.js").Steering} commands
 */
export function editOptions(options, commands) {
  const problem = h("p", { class: "notice wrong", role: "alert" });

  /** @param {object} changed @param {() => void} [undo] */
  async function set(changed, undo) {
    try {
      problem.textContent = "";
      await commands.demand({ type: "options", options: changed });
    } catch (/** @type {any} */ error) {
      problem.textContent = error.message;
      undo?.();
    }
  }

  const switches = SWITCHES.map(([name, label, hint]) => {
    const box = h("input", { type: "checkbox", checked: options[name] });
    box.onchange = () =>
      set({ [name]: box.checked }, () => {
        box.checked = !box.checked;
      });
    return h("label", { class: "check" }, box, h("span", null, label, h("span", { class: "hint" }, hint)));
  });

  /** @param {string} label @param {number} share */
  const percent = (label, share) =>
    h("input", {
      type: "number",
      min: 0,
      max: 100,
      required: true,
      value: Math.round(share * 100),
      "aria-label": label,
    });
  const [from, to] = [
    percent("From, in percent", options.discuss_from),
    percent("To, in percent", options.discuss_to),
  ];
  function onchange() {
    if (!from.reportValidity() || !to.reportValidity()) return;
    set({ discuss_from: from.valueAsNumber / 100, discuss_to: to.valueAsNumber / 100 });
  }

  dialog(
    "Options",
    h("div", null, switches),
    h(
      "fieldset",
      { onchange },
      h("legend", null, "Advise a discussion and a second vote when"),
      h("p", { class: "row" }, from, "to", to, "percent are right"),
    ),
    problem,
    h("p", { class: "hint" }, "Changes apply at once."),
  );
}
