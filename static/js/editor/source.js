/** The source tab: the quiz file as text, with each mistake marked on its line. */

import { ApiError, api } from "../lib/api.js";
import { $, fill, h } from "../lib/dom.js";
import { latest } from "../lib/latest.js";

/** @typedef {{where: string, reason: string}} Remark */

const PAUSE_MS = 300;

/**
 * @param {HTMLElement} host @param {import("./draft.js").Draft} draft
 * @param {import("./saving.js").Saving} saving
 */
export function sourceTab(host, draft, saving) {
  /** @type {HTMLTextAreaElement} */
  const box = $("textarea", host);
  const [mirror, remarks] = [$(".mirror", host), $(".remarks", host)];
  /** @type {string[]} */
  let lines = [];
  let timer = 0;
  let reading = Promise.resolve();

  /** The same text lies under the box, one element a line, to carry the numbers and marks. */
  function reflect() {
    const now = box.value.split("\n");
    let [start, end] = [0, 0];
    const shorter = Math.min(lines.length, now.length);
    while (start < shorter && lines[start] === now[start]) start += 1;
    while (start + end < shorter && lines.at(-1 - end) === now.at(-1 - end)) end += 1;
    // A new element would make the browser number every line again.
    for (; start + end < shorter; start += 1) mirror.children[start].textContent = now[start];
    if (lines.length > now.length)
      for (const line of [...mirror.children].slice(start, lines.length - end)) line.remove();
    const added = new DocumentFragment();
    for (const line of now.slice(start, now.length - end)) added.append(h("div", null, line));
    mirror.insertBefore(added, mirror.children[start] ?? null);
    lines = now;
  }

  /** @param {Remark[]} found @param {"wrong" | "warn"} tone */
  function mark(found, tone) {
    for (const line of mirror.querySelectorAll("[class]")) line.removeAttribute("class");
    const notices = found.slice(0, 100).map(({ where, reason }) => {
      const row = Number(where.match(/\d+/)?.[0]) - 1;
      mirror.children[row]?.setAttribute("class", tone);
      const place = where && h("strong", null, `Line ${row + 1}: `);
      return h(
        "button",
        { type: "button", class: `notice ${tone}`, onclick: () => goTo(row) },
        place,
        reason,
      );
    });
    fill(remarks, notices.length ? notices : h("p", { class: "notice right" }, "No mistakes."));
  }

  /** @param {number} row */
  function goTo(row) {
    const start = lines.slice(0, row).reduce((sum, line) => sum + line.length + 1, 0);
    box.focus({ preventScroll: true });
    box.setSelectionRange(start, start);
    mirror.children[row]?.scrollIntoView({ block: "center" });
  }

  const read = latest(async () => {
    const text = box.value;
    try {
      const { quiz, warnings } = await api("api/editor/parse", { body: { text, files: draft.files } });
      if (text !== box.value) return;
      mark(warnings, "warn");
      if (draft.source === null) return;
      draft.source = null;
      draft.replace(quiz, "typed");
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      mark(error.body?.remarks ?? [{ where: "", reason: error.message }], "wrong");
      if (!error.body?.remarks) later(10 * PAUSE_MS);
    }
  });

  function now() {
    clearTimeout(timer);
    reading = Promise.all([reading, read(null)]).then(() => {});
    return reading;
  }

  /** @param {number} delay */
  function later(delay) {
    clearTimeout(timer);
    timer = setTimeout(now, delay);
  }

  box.addEventListener("input", () => {
    reflect();
    draft.source = box.value;
    saving.changed();
    later(PAUSE_MS);
  });

  return {
    async open() {
      box.value = draft.source ?? (await api("api/editor/source", { body: saving.quiz })).text;
      reflect();
      now();
    },

    /** Whether the forms now hold what the text says. */
    async settled() {
      if (draft.source !== null) await now();
      return draft.source === null;
    },
  };
}
