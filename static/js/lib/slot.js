import { fill, h } from "./dom.js";
import { needed } from "./load.js";

/** @typedef {{update?: (state: any) => void, receive?: (message: any) => void, stop?: () => void}} Mounted */

/**
 * A place for a part of the page that is loaded only when it is wanted. The part exports
 * `mount(host, context)`, which may return any of the functions of `Mounted`.
 * @param {HTMLElement} host
 */
export function slot(host) {
  let shown = "";
  let turns = 0;
  /** @type {Mounted | void} */
  let part;
  /** The last message of each type, so that a part that loads late misses nothing. */
  const heard = new Map();

  /** @param {any} message */
  function tell(message) {
    if (message.type === "state") part?.update?.(message);
    else part?.receive?.(message);
  }

  return {
    /**
     * Mounts the part afresh whenever `name` changes. Without a name the place is left empty.
     * @param {string | false | null} name
     * @param {() => Promise<{mount: (host: HTMLElement, context: any) => Mounted | void}>} load
     * @param {object} context
     */
    async show(name, load, context) {
      if ((name || "") === shown) return;
      shown = name || "";
      const turn = ++turns;
      part?.stop?.();
      part = undefined;
      fill(host);
      if (!name) return;
      const { mount } = await needed(load());
      if (turn !== turns) return;
      part = mount(host.appendChild(h("div")), context);
      heard.forEach(tell);
    },
    /** @param {any} message */
    receive(message) {
      if (message.type === "state" && message.session !== heard.get("state")?.session) {
        if (heard.has("state")) heard.clear();
      }
      heard.set(message.type, message);
      tell(message);
    },
  };
}
