import { fill, h } from "../lib/dom.js";
import { following, letter, optionWords, verdict, worded, worth } from "./parts.js";

/** @type {import("./parts.js").Mount} */
export function mount(host, { options, multiple, abstain }, submit) {
  /** @type {number[]} */
  let picked = [];
  /** @type {import("./parts.js").State} */
  let state = { value: null, locked: false, key: null };
  const follow = following((value) => {
    picked = value ?? [];
  });
  /** @type {HTMLButtonElement[]} */
  const buttons = options.map((/** @type {string} */ html, /** @type {number} */ index) =>
    h(
      "button",
      { type: "button", class: "pick", onclick: () => pick(index) },
      h("b", { class: "letter" }, letter(index)),
      " ",
      optionWords(html, index),
      h("span", { class: "marked" }),
    ),
  );
  const send = h(
    "button",
    { type: "button", class: "button primary", onclick: () => submit(picked) },
    "Send",
  );

  /** @param {number} index */
  function pick(index) {
    const alone = !multiple || abstain.includes(index);
    const others = picked.filter((other) => other !== index && !abstain.includes(other));
    const next = alone ? [index] : picked.includes(index) ? others : [...others, index].sort((a, b) => a - b);
    // Once an answer is in, each change is sent, so "Saved" is always true of what is on the screen.
    const sent = !multiple || state.value;
    if (sent && !next.length) return;
    picked = next;
    show();
    if (sent) submit(picked);
  }

  function show() {
    const { value, locked, key } = state;
    for (const [index, button] of buttons.entries()) {
      const [mine, right] = [picked.includes(index), key?.correct.includes(index)];
      const part = !multiple && !right && key?.weights[index] > 0;
      const wrong = key && mine && !right && !part && !abstain.includes(index);
      button.disabled = locked;
      button.setAttribute("aria-pressed", `${mine}`);
      button.className = `pick${right ? " right" : wrong ? " wrong" : ""}`;
      fill(
        /** @type {Element} */ (button.lastChild),
        (right || wrong) && verdict(right),
        key && mine && h("small", null, "Your answer"),
        part && h("small", null, worth(key.weights[index])),
        key?.feedback[index] && h("small", null, worded(key.feedback[index])),
      );
    }
    send.hidden = !multiple || locked || !!value;
    send.disabled = !picked.length;
    send.classList.toggle("draft", !send.hidden && !send.disabled);
  }

  const hint = multiple && h("p", { class: "muted" }, "Select all that apply.");
  const list = h("div", { class: "picks", role: "group", "aria-label": "Options" }, buttons);
  fill(host, h("div", { class: multiple ? "answering several" : "answering" }, hint, list, send));
  show();
  return {
    update(next) {
      state = next;
      follow(next);
      show();
    },
  };
}
