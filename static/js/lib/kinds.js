import { needed, stylesheet } from "./load.js";

/** @typedef {{update: (state: import("../inputs/parts.js").State) => void}} Input */

/** @param {string} folder @param {string} kind */
async function part(folder, kind) {
  const loading = needed(import(`../${folder}/${kind}.js`));
  return (await Promise.all([loading, stylesheet(folder), stylesheet("prose")]))[0];
}

/**
 * @param {string} kind
 * @returns {Promise<{mount: (host: HTMLElement, item: any, submit: (value: any) => void) => Input}>}
 */
export const input = (kind) => part("inputs", kind);

/**
 * @param {string} kind
 * @returns {Promise<{draw: (host: HTMLElement, item: any, summary: any, extras: any) => void}>}
 */
export const chart = (kind) => part("charts", kind);
