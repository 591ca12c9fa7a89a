import { h } from "./dom.js";

let ahead = 0;

/**
 * Takes the server's word for the time, since a device's own clock may be wrong.
 * @param {number} now
 */
export function setClock(now) {
  ahead = now - Date.now() / 1000;
}

/** @param {number} seconds */
export function dated(seconds) {
  return new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** A countdown to the deadline that it was last given. */
export function timer() {
  const element = h("span", { role: "timer", hidden: true });
  let ticking = 0;
  /** @param {number | null | undefined} deadline */
  function show(deadline) {
    clearTimeout(ticking);
    element.hidden = !deadline;
    if (!deadline) return;
    const left = Math.max(0, Math.ceil(deadline - ahead - Date.now() / 1000));
    element.className = `badge timer ${left > 10 ? "accent" : "wrong"}`;
    element.textContent =
      left < 3600
        ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`
        : `Until ${dated(deadline)}`;
    ticking = setTimeout(() => element.isConnected && show(deadline), 250);
  }
  return { element, show };
}
