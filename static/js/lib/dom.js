/** @typedef {Record<string, any> | null} Attrs */
/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | readonly (Leaf | readonly (Leaf | readonly Leaf[])[])[]} Child */

/**
 * An HTML element. `on...` attributes are listeners, `html` is HTML that the server rendered and
 * sanitised, and false, null and undefined are skipped. Strings among the children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attrs} [attrs] @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attrs, ...children) {
  return build(document.createElement(tag), attrs, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attrs} [attrs] @param {...Child} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attrs, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attrs, children);
}

/**
 * Replaces what `host` holds, with children as `h` takes them.
 * @param {Element} host @param {...Child} children
 */
export function fill(host, ...children) {
  host.replaceChildren(...nodes(children));
}

/**
 * An element that the page's template is known to have.
 * @template {Element} [Found=HTMLElement]
 * @param {string} selector @param {ParentNode} [within] @returns {Found}
 */
export function $(selector, within = document) {
  return /** @type {Found} */ (within.querySelector(selector));
}

/**
 * @template {Element} Made
 * @param {Made} element @param {Attrs | undefined} attrs @param {Child[]} children
 */
function build(element, attrs, children) {
  for (const [name, value] of Object.entries(attrs ?? {})) {
    if (value === false || value == null) continue;
    if (name === "html") element.innerHTML = value;
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  return /** @type {Leaf[]} */ (children.flat(4))
    .filter((child) => child !== false && child != null)
    .map((child) => (child instanceof Node ? child : String(child)));
}
