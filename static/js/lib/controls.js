import { fill, h } from "./dom.js";
import { stylesheet } from "./load.js";

/** @typedef {boolean | number | string} Value */
/** @typedef {{name: string, label: string, type: "number" | "choice" | "switch", steps: Value[], default: Value}} Control */
/** @typedef {{params: Record<string, Value>, seed: number}} Setting */
/** @typedef {Setting & {controls: Control[], changed?: boolean, given_data?: boolean}} Offer */

const SEEDS = 1_000_000;
let made = 0;

/**
 * An experiment's controls, with "New data" and "Reset". `onchange` gets every control that stands
 * on one of its steps, or null for a reset. Call `update` with each figure that arrives: the controls
 * follow it, except while they are ahead of it.
 * @param {HTMLElement} host @param {(setting: Setting | null) => void} onchange
 */
export function controls(host, onchange) {
  stylesheet("controls");
  const grid = h("div", { class: "controls-grid" });
  const reset = h(
    "button",
    { type: "button", class: "button small quiet", onclick: () => ask(null) },
    "Reset",
  );
  const fresh = h(
    "button",
    {
      type: "button",
      class: "button small",
      onclick: () => ask({ ...now(), seed: (now().seed + 1) % SEEDS }),
    },
    "New data",
  );
  fill(host, h("div", { class: "controls" }, grid, h("div", { class: "row" }, fresh, reset)));

  /** @type {Offer} */
  let offer = { controls: [], params: {}, seed: 0 };
  /** @type {Setting | null} */
  let wanted = null;
  /** @type {Map<string, {element: HTMLElement, show: (value: Value) => void}>} */
  let widgets = new Map();

  /** @param {Control} control */
  const standing = ({ name, default: usual }) => wanted?.params[name] ?? offer.params[name] ?? usual;

  /** @returns {Setting} */
  function now() {
    const onSteps = offer.controls.filter((control) => control.steps.includes(standing(control)));
    return {
      params: Object.fromEntries(onSteps.map((control) => [control.name, standing(control)])),
      seed: (wanted ?? offer).seed,
    };
  }

  /** @param {Setting | null} setting */
  function ask(setting) {
    wanted = setting;
    if (setting) draw();
    onchange(setting);
  }

  function draw() {
    const earlier = widgets;
    widgets = new Map();
    for (const control of offer.controls) {
      const key = JSON.stringify(control);
      /** @param {Value} value */
      const set = (value) => ask({ ...now(), params: { ...now().params, [control.name]: value } });
      const widget = earlier.get(key) ?? WIDGETS[control.type](control, set);
      widget.show(standing(control));
      widgets.set(key, widget);
    }
    // A control that stays is never moved, which would end a drag and lose the focus.
    for (const [key, { element }] of earlier) if (!widgets.has(key)) element.remove();
    [...widgets.values()].forEach(({ element }, place) => {
      if (!element.parentNode) grid.insertBefore(element, grid.children[place] ?? null);
    });
    fresh.hidden = !!offer.given_data;
    reset.setAttribute("aria-disabled", String(!wanted && offer.changed === false));
  }

  return {
    /** @param {Offer} latest */
    update(latest) {
      offer = latest;
      const caughtUp = Object.entries(wanted?.params ?? {}).every(([name, to]) => latest.params[name] === to);
      if (caughtUp && wanted?.seed === latest.seed) wanted = null;
      draw();
    },
  };
}

/** @param {Value} value */
const written = (value) => (typeof value === "number" ? String(Number(value.toPrecision(4))) : String(value));

/** @type {Record<Control["type"], (control: Control, set: (value: Value) => void) => {element: HTMLElement, show: (value: Value) => void}>} */
const WIDGETS = {
  number({ label, steps }, set) {
    const id = `control-${++made}`;
    const oninput = () => set(steps[slider.valueAsNumber]);
    const slider = h("input", { id, type: "range", min: 0, max: steps.length - 1, oninput });
    const reading = h("strong", { "aria-hidden": true });
    return {
      element: h("div", { class: "control" }, h("label", { for: id }, label), reading, slider),
      show(value) {
        const distances = steps.map((step) => Math.abs(Number(step) - Number(value)));
        slider.valueAsNumber = distances.indexOf(Math.min(...distances));
        reading.textContent = written(value);
        slider.setAttribute("aria-valuetext", written(value));
      },
    };
  },

  choice({ label, steps }, set) {
    const id = `control-${++made}`;
    const menu = h(
      "select",
      { id, onchange: () => set(steps[menu.selectedIndex]) },
      steps.map((step) => h("option", null, written(step).replaceAll("_", " "))),
    );
    return {
      element: h("div", { class: "control" }, h("label", { for: id }, label), menu),
      show(value) {
        menu.selectedIndex = steps.indexOf(value);
      },
    };
  },

  switch({ label }, set) {
    const box = h("input", { type: "checkbox", onchange: () => set(box.checked) });
    return {
      element: h("label", { class: "control switch" }, box, label),
      show(value) {
        box.checked = Boolean(value);
      },
    };
  },
};
