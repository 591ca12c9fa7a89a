/**
 * Wraps `work` so that one call is in flight at a time. Of the values that arrive meanwhile only the
 * last is kept. `work` handles its own errors.
 * @template Value
 * @param {(value: Value) => Promise<unknown>} work
 * @returns {(value: Value) => Promise<void>}
 */
export function latest(work) {
  /** @type {Value[]} */
  let waiting = [];
  let busy = false;
  return async (value) => {
    waiting = [value];
    if (busy) return;
    busy = true;
    try {
      while (waiting.length) await work(waiting.splice(0)[0]);
    } finally {
      busy = false;
    }
  };
}
