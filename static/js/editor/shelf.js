/** Work that the server does not have yet, kept in this browser. Each tab has a place of its own. */

/** @param {string} quizId */
export function shelf(quizId) {
  const prefix = `showhands-draft:${quizId}:`;
  const own = `${prefix}${Date.now()}-${Math.random().toString(36).slice(2)}`;

  /** Storage may be full or switched off. @template Result @param {() => Result} use */
  function tried(use) {
    try {
      return use();
    } catch {
      return null;
    }
  }

  return {
    /** Takes over what this tab left before a reload, or else what any other tab left. @returns {any} */
    take: () =>
      tried(() => {
        const left = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
        const key = left.find((each) => each === sessionStorage.getItem(prefix)) ?? left.sort().pop();
        if (!key) return null;
        const work = /** @type {string} */ (localStorage.getItem(key));
        localStorage.removeItem(key);
        localStorage.setItem(own, work);
        return JSON.parse(work);
      }),

    /** Whether it could be kept. @param {unknown} work */
    put: (work) =>
      tried(() => {
        localStorage.setItem(own, JSON.stringify(work));
        sessionStorage.setItem(prefix, own);
        return true;
      }) ?? false,

    clear: () => tried(() => localStorage.removeItem(own)),
  };
}
