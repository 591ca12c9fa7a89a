/** Form fields for any part of a kind's schema. */

import { fill, h } from "../lib/dom.js";
import { blank } from "./specs.js";
import { textBox } from "./text.js";

/** @typedef {import("./specs.js").Schema} Schema */
/** @typedef {(value: any) => void} Setter */
/** @typedef {import("./text.js").Files} Files */

let made = 0;

/** @param {string} label @param {HTMLElement} input @param {string} [hint] */
export function labelled(label, input, hint) {
  input.id = `field-${++made}`;
  if (hint) input.setAttribute("aria-describedby", `${input.id}-hint`);
  const note = hint && h("span", { class: "hint", id: `${input.id}-hint` }, hint);
  return h("div", { class: "field" }, h("label", { for: input.id }, label), input, note);
}

/** @param {string} label @param {boolean} checked @param {Setter} set @param {string} [hint] */
export function checkbox(label, checked, set, hint) {
  const box = h("input", { type: "checkbox", checked, onchange: () => set(box.checked) });
  return h(
    "label",
    { class: "check" },
    box,
    h("span", null, label, hint && h("span", { class: "hint" }, hint)),
  );
}

/**
 * What cannot be read as a number is passed on as text, for the server to explain.
 * @param {number | string | null} value @param {Setter} set @param {Record<string, any>} [attrs]
 */
export function numberBox(value, set, attrs) {
  const oninput = () => {
    const typed = box.value.trim().replace("−", "-");
    // "1,500" is 1.5 to some and 1500 to others.
    const number = /^-?[1-9]\d{0,2},\d{3}$/.test(typed) ? Number.NaN : Number(typed.replace(",", "."));
    set(typed !== "" && Number.isFinite(number) ? number : typed);
  };
  const box = h("input", { class: "number", value: value ?? "", autocomplete: "off", oninput, ...attrs });
  return box;
}

/** @param {string} label @param {string} sign @param {() => void} onclick @param {boolean} [disabled] */
export const iconButton = (label, sign, onclick, disabled) =>
  h(
    "button",
    { type: "button", class: "button small quiet", "aria-label": label, title: label, onclick, disabled },
    sign,
  );

/**
 * A list whose rows can be added, moved and removed. `arrange` gets the old places of the new rows.
 * @param {object} list
 * @param {string} list.noun @param {number} [list.most] @param {() => number} list.count
 * @param {(index: number) => import("../lib/dom.js").Child} list.row
 * @param {(order: number[]) => void} list.arrange
 */
export function rows({ noun, most = Number.POSITIVE_INFINITY, count, row, arrange }) {
  const element = h("div", { class: "rows" });
  /** @param {number[]} order @param {number} focus */
  function change(order, focus) {
    arrange(order);
    draw();
    const place = element.children[Math.min(focus, order.length)];
    /** @type {HTMLElement} */ (
      place?.querySelector("textarea, input:not([type=checkbox])") ?? place
    )?.focus();
  }
  function draw() {
    const order = Array.from({ length: count() }, (_, index) => index);
    const up = (/** @type {number} */ at) => change(order.toSpliced(at - 1, 2, at, at - 1), at - 1);
    const add = () => change([...order, order.length], order.length);
    fill(
      element,
      order.map((at) =>
        h(
          "div",
          { class: "list-row" },
          h("div", { class: "list-cells" }, row(at)),
          iconButton(`Move ${noun} ${at + 1} up`, "↑", () => up(at), at === 0),
          iconButton(`Remove ${noun} ${at + 1}`, "✕", () => change(order.toSpliced(at, 1), at)),
        ),
      ),
      order.length < most &&
        h("button", { type: "button", class: "button small add", onclick: add }, `Add ${noun}`),
    );
  }
  draw();
  return { element, draw };
}

/**
 * A field with its title and description.
 * @param {Schema} schema @param {any} value @param {Setter} set @param {Files} files @returns {HTMLElement}
 */
export function field(schema, value, set, files) {
  if (schema.type === "boolean") return checkbox(schema.title, Boolean(value), set, schema.description);
  const input = bare(schema, value, set, files, schema.title);
  if (schema.type !== "array") return labelled(schema.title, input, schema.description);
  const hint = h("span", { class: "hint" }, schema.description);
  return h(
    "fieldset",
    { class: schema.items ? "field whole" : "field" },
    h("legend", null, schema.title),
    input,
    hint,
  );
}

/**
 * @param {Schema} schema @param {any} value @param {Setter} set @param {Files} files @param {string} name
 * @returns {HTMLElement}
 */
function bare(schema, value, set, files, name) {
  let now = value;
  /** @param {string | number} key @returns {Setter} */
  const part = (key) => (to) => {
    now = Array.isArray(now) ? now.with(Number(key), to) : { ...now, [key]: to };
    set(now);
  };
  if (schema.prefixItems) {
    now ??= schema.prefixItems.map(blank);
    const [first, second] = schema.prefixItems.map((/** @type {Schema} */ each, /** @type {number} */ at) =>
      bare(
        each,
        now[at],
        part(at),
        files,
        `${name}, ${(each.type === "string" ? ["term", "partner"] : ["from", "to"])[at]}`,
      ),
    );
    return h("div", { class: "pair" }, first, h("span", { "aria-hidden": true }, "→"), second);
  }
  if (schema.items) {
    const noun = name.split(" ").pop()?.toLowerCase().replace(/s$/, "") ?? "";
    /** @param {number[]} order */
    const arrange = (order) => {
      now = order.map((was) => now[was] ?? blank(schema.items));
      set(now);
    };
    const row = (/** @type {number} */ at) =>
      bare(schema.items, now[at], part(at), files, `${name} ${at + 1}`);
    return rows({ noun, most: schema.maxItems, count: () => now.length, row, arrange }).element;
  }
  if (schema.properties) {
    const fields = Object.entries(schema.properties).map(([key, each]) =>
      field(each, now[key], part(key), files),
    );
    return h("div", { class: "fields group", role: "group", "aria-label": name }, fields);
  }
  if (schema.type !== "string") return numberBox(value, set, { "aria-label": name });
  if (schema.markdown) return textBox(value, set, files, { "aria-label": name, "data-line": true });
  const box = h("input", {
    value,
    maxlength: schema.maxLength,
    "aria-label": name,
    oninput: () => set(box.value),
  });
  return box;
}
