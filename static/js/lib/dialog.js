import { $, h } from "./dom.js";

/**
 * Opens a modal dialog, which leaves the page when it is closed.
 * @param {string} title @param {...import("./dom.js").Child} content
 */
export function dialog(title, ...content) {
  const close = h(
    "button",
    { class: "button quiet", "aria-label": "Close", onclick: () => box.close() },
    "✕",
  );
  const box = h(
    "dialog",
    { "aria-label": title, onclose: () => box.remove() },
    h("h2", null, title),
    content,
    close,
  );
  document.body.append(box);
  box.showModal();
  return box;
}

/**
 * Asks before something that cannot be undone. `action` is the button's label, such as "Delete".
 * @param {string} title @param {string} consequence @param {string} action
 * @returns {Promise<boolean>}
 */
export function confirmed(title, consequence, action) {
  const box = dialog(
    title,
    h("p", null, consequence),
    h(
      "form",
      { method: "dialog", class: "actions" },
      h("button", { class: "button", autofocus: true }, "Cancel"),
      h("button", { class: "button danger", value: "yes" }, action),
    ),
  );
  return new Promise((resolve) => box.addEventListener("close", () => resolve(box.returnValue === "yes")));
}

/**
 * A passing message. An Error is shown as a problem.
 * @param {unknown} message
 */
export function toast(message) {
  const failed = message instanceof Error;
  const note = h(
    "p",
    { class: failed ? "toast failed" : "toast" },
    failed ? message.message : String(message),
  );
  $("#toasts").append(note);
  setTimeout(() => note.remove(), failed ? 8000 : 3500);
}
