/** Options with their ticks, and on request their credit and feedback. */

import { h } from "../lib/dom.js";
import { checkbox, numberBox, rows } from "./fields.js";
import { withOptions } from "./specs.js";
import { textBox } from "./text.js";

/**
 * @param {import("./specs.js").Schema} schema @param {import("./specs.js").Spec} spec Changed in place.
 * @param {() => void} changed @param {import("./text.js").Files} files
 * @returns {{main: HTMLElement, more: HTMLElement[]}}
 */
export function optionFields({ properties }, spec, changed, files) {
  let detailed = Boolean(spec.weights.length || spec.feedback.length);

  /** @param {string} list @param {number} index @returns {(value: any) => void} */
  const setter = (list, index) => (value) => {
    spec[list][index] = value;
    changed();
  };

  /** @param {string} list @param {string} other @param {number} index @param {boolean} on */
  function mark(list, other, index, on) {
    const without = (/** @type {number[]} */ marked) => marked.filter((each) => each !== index);
    spec[list] = [...without(spec[list]), ...(on ? [index] : [])];
    if (on) spec[other] = without(spec[other]);
    changed();
    const ticks = options.element.children[index].querySelectorAll("input[type=checkbox]");
    ticks.forEach((tick, at) => {
      /** @type {HTMLInputElement} */ (tick).checked = spec[at ? "abstain" : "correct"].includes(index);
    });
  }

  /** @param {number} index */
  function row(index) {
    const letter = String.fromCharCode(65 + index);
    const tick = h("input", {
      type: "checkbox",
      "aria-label": `${letter} is right`,
      checked: spec.correct.includes(index),
      onchange: () => mark("correct", "abstain", index, tick.checked),
    });
    /** @param {string} list @param {string} label */
    const text = (list, label) =>
      textBox(spec[list][index] ?? "", setter(list, index), files, {
        "aria-label": label,
        placeholder: label,
        "data-line": true,
      });
    const abstains = spec.abstain.includes(index);
    return [
      h(
        "div",
        { class: "option-row" },
        h("label", { class: "tick" }, tick, letter),
        text("options", `Option ${letter}`),
      ),
      !detailed && abstains && h("p", { class: "hint option-details" }, "Counts as “I do not know”"),
      detailed &&
        h(
          "div",
          { class: "option-details" },
          text("feedback", `Feedback on ${letter}`),
          numberBox(spec.weights[index], setter("weights", index), {
            "aria-label": `Credit for ${letter}`,
            placeholder: "Credit",
          }),
          checkbox("Abstains", abstains, (on) => mark("abstain", "correct", index, on)),
        ),
    ];
  }

  const options = rows({
    noun: "option",
    most: properties.options.maxItems,
    count: () => spec.options.length,
    row,
    arrange(order) {
      Object.assign(spec, withOptions(spec, order));
      changed();
    },
  });

  const several = h(
    "select",
    {
      onchange() {
        spec.multiple = JSON.parse(several.value);
        changed();
      },
    },
    Object.entries({
      null: "As many as are right: one, or all that apply",
      false: "One option",
      true: "All that apply",
    }).map(([value, label]) => h("option", { value, selected: value === String(spec.multiple) }, label)),
  );
  const hint = "Tick the right ones. With no tick, it is a poll.";
  const details = (/** @type {boolean} */ on) => {
    detailed = on;
    options.draw();
  };
  return {
    main: h(
      "fieldset",
      { class: "field whole" },
      h("legend", null, "Options ", h("span", { class: "hint" }, hint)),
      options.element,
    ),
    more: [
      h("label", { class: "field whole" }, h("span", null, "Students pick"), several),
      checkbox(
        "Show feedback, credit and abstention for each option",
        detailed,
        details,
        `Credit: ${properties.weights.description}`,
      ),
    ],
  };
}
