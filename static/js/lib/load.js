import { h } from "./dom.js";

/** @type {Record<string, Promise<unknown>>} */
const sheets = {};

/**
 * Adds a file of static/css to the page, once.
 * @param {string} name
 */
export function stylesheet(name) {
  const href = new URL(`../../css/${name}.css`, import.meta.url).href;
  sheets[name] ??= needed(
    new Promise((onload, onerror) => {
      if ([...document.styleSheets].some((sheet) => sheet.href === href)) onload(null);
      else document.head.append(h("link", { rel: "stylesheet", href, onload, onerror }));
    }),
  );
  return sheets[name];
}

/**
 * Waits for a part of the page. Browsers remember that a module failed to load, so the only cure
 * is to reload the page once the server answers again.
 * @template Part @param {Promise<Part>} loading @returns {Promise<Part>}
 */
export function needed(loading) {
  return loading.catch((error) => {
    console.error(error);
    const reload = (/** @type {Response} */ health) => health.ok && location.reload();
    setInterval(() => fetch("healthz").then(reload, () => {}), 3000);
    return new Promise(() => {});
  });
}
