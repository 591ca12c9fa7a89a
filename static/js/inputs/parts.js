import { h } from "../lib/dom.js";

/** @typedef {{value: any, locked: boolean, key: any, refused?: boolean}} State */
/**
 * An input with a Send button gives it the class "draft" while it has something to send.
 * @typedef {(host: HTMLElement, item: any, submit: (value: any) => void) => {update: (state: State) => void}} Mount
 */

/** Whoever changes an answer and moves on means that answer. @param {HTMLElement} host */
export function sendDraft(host) {
  /** @type {HTMLElement | null} */ (host.querySelector(".draft:not([hidden], [hidden] *)"))?.click();
}

/** A Send button that is there only while there is something to send. @param {() => void} onclick */
export function draftButton(onclick) {
  const element = h("button", { type: "button", class: "button primary", onclick }, "Send");
  /** @param {unknown} drafted */
  function show(drafted) {
    element.hidden = !drafted;
    element.classList.toggle("draft", !!drafted);
  }
  return { element, show };
}

/** @param {number} index */
export const letter = (index) => String.fromCharCode(65 + index);

/** @param {string} html Rendered and sanitised by the server. */
export const worded = (html) => h("span", { class: "prose worded", html });

/**
 * An option's words, unless they are only its own letter, as in a question made on the spot.
 * @param {string} html @param {number} index
 */
export const optionWords = (html, index) => html !== letter(index) && worded(html);

/** @param {unknown} one @param {unknown} other */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** A tick or a cross, so that colour is never the only sign. @param {boolean} right */
export const verdict = (right) =>
  h("b", { class: "verdict", role: "img", "aria-label": right ? "Right" : "Wrong" }, right ? "✓" : "✕");

/** @param {number} credit */
export const worth = (credit) => `${Math.round(credit * 100)}% credit`;

/**
 * Calls `take` only when the answer or the lock changes, so that other news leaves a draft alone.
 * @param {(value: any) => void} take @returns {(state: State) => void}
 */
export function following(take) {
  /** @type {unknown} */
  let last;
  return ({ value, locked }) => {
    if (!same(last, [value, locked])) take(value);
    last = [value, locked];
  };
}
