/** What the editor knows of kinds, all of it taken from their JSON schemas. */

/** @typedef {Record<string, any>} Schema */
/** @typedef {{name: string, label: string, answerable: boolean, schema: Schema}} Kind */
/** @typedef {Record<string, any>} Spec */
/**
 * @typedef {object} Item
 * @property {string} title @property {string} prompt @property {Spec} spec
 * @property {string} explanation @property {string} notes @property {string[]} tags
 * @property {number | string | null} timer @property {boolean} confidence
 * @property {string | null} experiment @property {Record<string, boolean | number | string>} params
 * @property {number} seed @property {string | null} data
 */
/** @typedef {{title: string, intro: string, items: Item[], files: Record<string, string>}} Quiz */

/** @type {Map<string, Kind>} */
export const kinds = new Map();

/** @param {Kind[]} listed */
export function learnKinds(listed) {
  for (const kind of listed)
    kinds.set(kind.name, { ...kind, schema: resolved(kind.schema, kind.schema.$defs) });
}

/** @param {Spec} spec */
export const kindOf = (spec) => /** @type {Kind} */ (kinds.get(spec.kind));

/**
 * The schema without references, unions with null, and fields that only sessions fill in.
 * @param {Schema} schema @param {Schema} definitions @param {boolean} [markdown] @returns {Schema}
 */
function resolved(schema, definitions, markdown) {
  const chosen = schema.anyOf?.find((/** @type {Schema} */ one) => one.type !== "null") ?? {};
  const target = definitions?.[(schema.$ref ?? chosen.$ref)?.split("/").pop()];
  /** @type {Schema} */
  const flat = { markdown, ...target, ...chosen, ...schema };
  const inner = (/** @type {Schema} */ part) => resolved(part, definitions, flat.markdown);
  if (flat.items) flat.items = inner(flat.items);
  if (flat.prefixItems) flat.prefixItems = flat.prefixItems.map(inner);
  if (flat.properties) {
    const own = Object.entries(flat.properties).filter(([, field]) => !field.internal);
    flat.properties = Object.fromEntries(own.map(([name, field]) => [name, inner(field)]));
  }
  return flat;
}

/** @param {Schema} schema @returns {any} */
export function blank(schema) {
  if ("default" in schema) return structuredClone(schema.default);
  if (schema.prefixItems) return schema.prefixItems.map(blank);
  if (schema.items)
    return Array.from({ length: Math.max(3, schema.minItems ?? 0) }, () => blank(schema.items));
  if (!schema.properties) return "";
  return Object.fromEntries(Object.entries(schema.properties).map(([name, field]) => [name, blank(field)]));
}

/** @param {Kind} kind @returns {Spec} */
export const blankSpec = (kind) => ({ kind: kind.name, ...blank(kind.schema) });

/** @param {Kind} kind @returns {Item} */
export function blankItem(kind) {
  const texts = { title: "", prompt: "", explanation: "", notes: "" };
  const experiment = { experiment: null, params: {}, seed: 0, data: null };
  return { ...texts, spec: blankSpec(kind), tags: [], timer: null, confidence: false, ...experiment };
}

/** Whether a kind has options to tick, which the lists in OF_OPTIONS refer to. @param {Schema} schema */
export const hasOptions = ({ properties }) => "options" in properties && "correct" in properties;
export const OF_OPTIONS = ["options", "correct", "abstain", "weights", "feedback"];

/**
 * The spec with only these options, in this order. Keys, weights and feedback follow their options.
 * @param {Spec} spec @param {number[]} order
 */
export function withOptions(spec, order) {
  const marks = (/** @type {number[]} */ marked) =>
    order.flatMap((was, now) => (marked.includes(was) ? now : []));
  const each = (/** @type {any[]} */ list, /** @type {any} */ none) =>
    list.some(Boolean) ? order.map((was) => list[was] || none) : [];
  return {
    ...spec,
    options: order.map((was) => spec.options[was] ?? ""),
    correct: marks(spec.correct),
    abstain: marks(spec.abstain),
    weights: each(spec.weights, 0),
    feedback: each(spec.feedback, ""),
  };
}

/** @param {any} value @returns {boolean} */
const isEmpty = (value) => (Array.isArray(value) ? value.every(isEmpty) : String(value ?? "").trim() === "");

/** @param {any} value @param {Schema} schema @returns {any} */
function withoutBlanks(value, schema) {
  if (value == null) return value;
  if (schema.properties) {
    const fields = Object.entries(schema.properties);
    return {
      ...value,
      ...Object.fromEntries(fields.map(([name, is]) => [name, withoutBlanks(value[name], is)])),
    };
  }
  if (schema.items) {
    const unused = JSON.stringify(blank(schema.items));
    const rows = value.filter((/** @type {any} */ row) => !isEmpty(row) && JSON.stringify(row) !== unused);
    return rows.map((/** @type {any} */ row) => withoutBlanks(row, schema.items));
  }
  return isEmpty(value) && "default" in schema ? schema.default : value;
}

/**
 * The item as it is saved: without the rows and boxes that were left empty.
 * @param {Item} item @returns {Item}
 */
export function tidied(item) {
  const { schema } = kindOf(item.spec);
  if (!hasOptions(schema)) return { ...item, spec: withoutBlanks(item.spec, schema) };
  const filled = [...item.spec.options.keys()].filter((index) => !isEmpty(item.spec.options[index]));
  return { ...item, spec: withOptions(item.spec, filled) };
}

/** A line that names an item in a list. @param {Item} item */
export function headline({ title, prompt }) {
  const text = (title || prompt).slice(0, 700).replace(/!\[([^\]]*)\]\([^)]*\)/g, "$1");
  // Only signs that come in pairs are marks: prices and products keep theirs.
  const marks = /(?<![\w\\])(\$\$?|\*\*?|`)(\S|\S.*?\S)\1(?!\w)/g;
  return text
    .replace(marks, "$2")
    .replace(/\\([a-zA-Z]+|.)/g, "$1")
    .slice(0, 120);
}
