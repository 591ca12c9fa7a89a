/**
 * Views arrive whole and often. The function returned says whether its arguments differ from the last
 * call's, so that only what changed is drawn again and focus, selection and scroll are kept.
 */
export function changes() {
  let last = "";
  return (/** @type {unknown[]} */ ...values) => {
    const before = last;
    last = JSON.stringify(values);
    return last !== before;
  };
}

/**
 * Sets a text only if it differs, since a screen reader announces every change of a live region.
 * @param {HTMLElement} element @param {string} text @param {string} [classes]
 */
export function say(element, text, classes) {
  if (element.textContent !== text) element.textContent = text;
  if (classes) element.className = classes;
}
