import { copyable } from "../console/links.js";
import { dialog, toast } from "../lib/dialog.js";
import { $, h } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";

/** @typedef {import("../lib/dom.js").Child} Child */

/** @param {number} seconds */
export function when(seconds) {
  return new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** @param {string} text @param {string} [tone] */
export function badge(text, tone = "") {
  return h("span", { class: `badge ${tone}` }, text);
}

/** @param {string} title @param {Child} mark @param {Child} hint @param {...Child} buttons */
export function row(title, mark, hint, ...buttons) {
  return h(
    "li",
    null,
    h("div", null, h("strong", null, title), " ", mark, hint && h("p", { class: "hint" }, hint)),
    h("div", { class: "actions" }, ...buttons),
  );
}

/** @param {string} text */
export function none(text) {
  return h("li", { class: "muted" }, text);
}

/**
 * A row's button. `whom` tells a screen reader which row it is in.
 * @param {string} label @param {string} whom @param {() => unknown} action
 */
export function button(label, whom, action) {
  const made = h("button", { class: "button small", "aria-label": `${label}: ${whom}`, onclick }, label);
  async function onclick() {
    const heading = $("h2", made.closest("section") ?? document);
    try {
      await action();
    } catch (error) {
      toast(error);
    }
    // The list was drawn again, and the focus must not fall back to the top of the page.
    if (!made.isConnected && !$("dialog")) heading.focus();
  }
  return made;
}

/** @param {string} label @param {Record<string, any>} attrs @param {string} [hint] */
export function field(label, attrs, hint) {
  return h(
    "label",
    { class: "field" },
    h("span", null, label),
    h("input", { required: true, autocomplete: "off", autocapitalize: "none", ...attrs }),
    hint && h("span", { class: "hint" }, hint),
  );
}

/**
 * A form in a dialog, which closes when `action` succeeds.
 * @param {string} title @param {Child} content @param {string} label
 * @param {(fields: Record<string, string>) => Promise<unknown>} action
 */
export function ask(title, content, label, action) {
  const form = h(
    "form",
    { class: "stack", method: "post" },
    content,
    h("p", { class: "notice wrong", role: "alert" }),
    h("div", { class: "actions" }, h("button", { class: "button primary" }, label)),
  );
  const box = dialog(title, form);
  onSubmit(form, async (fields) => {
    await action(fields);
    box.close();
  });
}

/** @param {string} title @param {string} advice @param {string} secret */
export function showSecret(title, advice, secret) {
  dialog(title, h("p", null, advice), copyable(title, secret));
}
