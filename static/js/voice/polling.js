import { jittered } from "../lib/connection.js";
import { latest } from "../lib/latest.js";

/**
 * Runs `load` now and then again and again, but never while the page is out of sight.
 * @param {() => Promise<unknown>} load It handles its own errors. @param {() => number} pause In ms.
 */
export function polling(load, pause) {
  let timer = 0;
  let stopped = false;
  const run = latest(async () => {
    clearTimeout(timer);
    if (stopped || document.hidden) return;
    await load();
    timer = setTimeout(now, jittered(pause()));
  });
  const now = () => run(null);
  document.addEventListener("visibilitychange", now);
  now();
  return {
    now,
    stop() {
      stopped = true;
      document.removeEventListener("visibilitychange", now);
    },
  };
}
