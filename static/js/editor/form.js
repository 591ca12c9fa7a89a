/** The form for one item. */

import { fill, h } from "../lib/dom.js";
import { experimentFields } from "./experiment.js";
import { checkbox, field, iconButton, labelled, numberBox } from "./fields.js";
import { optionFields } from "./options.js";
import { pictureField } from "./picture.js";
import { blankSpec, hasOptions, kindOf, kinds, OF_OPTIONS } from "./specs.js";
import { textBox, toolbar } from "./text.js";

/** @typedef {import("./specs.js").Item} Item */
/** @typedef {import("./specs.js").Schema} Schema */
/** @typedef {import("./text.js").Files} Files */
/** @typedef {import("../lib/dom.js").Child} Child */

/** The sections that the lecturer opened, which stay open from item to item. */
const opened = new Set();

/** @param {import("./draft.js").Draft} draft @param {import("./draft.js").Entry} entry */
export function itemForm(draft, entry) {
  const { files } = draft;
  const item = structuredClone(entry.item);
  const kind = kindOf(item.spec);
  const changed = () => draft.edit(entry.id, structuredClone(item));
  /** @param {keyof Item} name @returns {(value: any) => void} */
  const setter = (name) => (value) => {
    Object.assign(item, { [name]: value });
    changed();
  };
  /** @param {"title" | "prompt" | "explanation" | "notes"} name @param {Record<string, any>} [attrs] */
  const text = (name, attrs) => textBox(item[name], setter(name), files, { name, ...attrs });

  const [main, more] = [h("div", { class: "fields" }), h("div", { class: "fields" })];
  function drawSpec() {
    const redraw = () => {
      changed();
      drawSpec();
    };
    const fields = specFields(kind.schema, item.spec, changed, redraw, files);
    fill(main, fields.main);
    fill(more, fields.more);
  }
  drawSpec();

  const tags = h("input", {
    value: item.tags.join(", "),
    oninput: () =>
      setter("tags")(
        tags.value
          .split(",")
          .map((tag) => tag.trim())
          .filter(Boolean),
      ),
  });
  const timer = numberBox(item.timer, (value) => setter("timer")(value === "" ? null : value));
  const form = h("div", { class: "item-form" });
  fill(
    form,
    head(draft, entry.id, item),
    toolbar(form, files),
    labelled(
      kind.answerable ? "Question" : "Title",
      text("title", { "data-line": true, class: "markdown lead" }),
    ),
    labelled(
      "Details",
      text("prompt", { placeholder: "More text, a formula such as $x^2$, or a pasted image" }),
    ),
    main,
    kind.answerable &&
      labelled("Explanation", text("explanation", { placeholder: "Students see this at the reveal" })),
    section("Experiment", item.experiment !== null, (host) => experimentFields(host, item, changed, files)),
    section("Notes", item.notes !== "", (host) =>
      fill(host, text("notes", { "aria-label": "Notes", placeholder: "Only you see these" })),
    ),
    section("More settings", false, (host) =>
      fill(
        host,
        more,
        h(
          "div",
          { class: "fields" },
          kind.answerable && labelled("Timer", timer, "Seconds until voting closes by itself."),
          labelled("Tags", tags, "Topics for the report, with commas between."),
          kind.answerable && checkbox("Ask how sure students are", item.confidence, setter("confidence")),
        ),
      ),
    ),
  );
  return form;
}

/** @param {import("./draft.js").Draft} draft @param {number} id @param {Item} item */
function head(draft, id, item) {
  const { selected, entries } = draft.state;
  const menu = h(
    "select",
    {
      "aria-label": "Kind of item",
      onchange: () => draft.edit(id, { ...item, spec: blankSpec(kindOf({ kind: menu.value })) }, "arranged"),
    },
    [...kinds.values()].map(({ name, label }) =>
      h("option", { value: name, selected: name === item.spec.kind }, label),
    ),
  );
  return h(
    "div",
    { class: "row item-head" },
    h("h2", null, `Item ${selected + 1}`),
    menu,
    h(
      "div",
      { class: "actions" },
      iconButton("Move item up", "↑", () => draft.move(selected, selected - 1), selected === 0),
      iconButton(
        "Move item down",
        "↓",
        () => draft.move(selected, selected + 1),
        selected === entries.length - 1,
      ),
      iconButton("Duplicate item", "Duplicate", () => draft.insert([structuredClone(item)])),
      iconButton("Delete item", "Delete", () => draft.remove()),
    ),
  );
}

/**
 * Its content is built when it is first opened, so that no experiment runs unseen.
 * @param {string} title @param {boolean} used @param {(host: HTMLElement) => unknown} build
 */
function section(title, used, build) {
  const host = h("div", { class: "stack" });
  const onclick = () => (details.open ? opened.delete(title) : opened.add(title));
  const ontoggle = () => details.open && !host.hasChildNodes() && build(host);
  const details = h(
    "details",
    { open: used || opened.has(title), ontoggle },
    h("summary", { onclick }, title),
    host,
  );
  ontoggle();
  return details;
}

/**
 * @param {Schema} schema @param {import("./specs.js").Spec} spec Changed in place.
 * @param {() => void} changed @param {() => void} redraw @param {Files} files
 */
function specFields(schema, spec, changed, redraw, files) {
  /** @type {{main: Child[], more: Child[]}} */
  const fields = { main: [], more: [] };
  const ticked = hasOptions(schema) && optionFields(schema, spec, changed, files);
  if (ticked) Object.assign(fields, { main: [ticked.main], more: ticked.more });
  for (const [name, each] of Object.entries(schema.properties)) {
    if (ticked && [...OF_OPTIONS, "multiple"].includes(name)) continue;
    if (each.image) {
      fields.main.unshift(pictureField(each, spec, redraw, files));
      continue;
    }
    const set = (/** @type {any} */ value) => {
      spec[name] = value;
      changed();
    };
    // What few lecturers need waits under "More settings", unless this item uses it.
    const rare =
      each.type === "boolean" || each.prefixItems || name.endsWith("_label") || name === "distractors";
    const inUse = JSON.stringify(spec[name]) !== JSON.stringify(each.default);
    const hidden = each.items?.properties ? !inUse || spec.image : rare && !inUse;
    fields[hidden ? "more" : "main"].push(field(each, spec[name], set, files));
  }
  return /** @type {{main: HTMLElement[], more: HTMLElement[]}} */ (fields);
}
