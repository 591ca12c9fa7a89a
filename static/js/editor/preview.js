/** The selected item as a phone shows it, with what is amiss in it. */

import { api } from "../lib/api.js";
import { $, fill, h } from "../lib/dom.js";
import { figureView } from "../lib/figure.js";
import { input } from "../lib/kinds.js";
import { latest } from "../lib/latest.js";
import { tidied } from "./specs.js";

/** @typedef {import("./specs.js").Item} Item */

/**
 * @param {HTMLElement} host @param {import("./draft.js").Draft} draft
 * @returns {() => void} Draws it again.
 */
export function preview(host, draft) {
  const [screen, remarks] = [$(".screen", host), $(".remarks", host)];
  const [top, figureHost, answer, bottom] = [h("div", { class: "stack" }), h("div"), h("div"), h("div")];
  fill(top, h("p", { class: "muted" }, "Drawing the preview…"));
  fill(screen, top, figureHost, answer, bottom);
  const figure = figureView(figureHost, "url");
  let revealed = false;
  /** @type {number | undefined} */
  let shownId;

  const draw = latest(async () => {
    const entry = draft.current;
    screen.hidden = !entry;
    if (!entry) return fill(remarks);
    const item = tidied(entry.item);
    const written = JSON.stringify(item);
    const files = Object.entries(draft.files).filter(
      ([name]) => written.includes(JSON.stringify(name).slice(1, -1)) || written.includes(encodeURI(name)),
    );
    const body = { item, files: Object.fromEntries(files), revealed };
    const view = await api("api/editor/preview", { body }).catch((error) => ({
      problems: [error.message],
      warnings: [],
    }));
    /** @param {string} tone @returns {(text: string) => HTMLElement} */
    const notice = (tone) => (text) => h("p", { class: `notice ${tone}` }, text);
    fill(remarks, view.problems.map(notice("accent")), view.warnings.map(notice("warn")));
    if (view.texts || shownId !== entry.id) await show(view);
    shownId = entry.id;
  });

  /** @param {any} view */
  async function show({ texts, item, key, figure: drawn }) {
    const module = item?.answerable && (await input(item.kind));
    fill(
      top,
      texts?.title && h("h3", { class: "prose", html: texts.title }),
      texts?.prompt && h("div", { class: "prose", html: texts.prompt }),
      !texts?.title && !texts?.prompt && h("p", { class: "muted" }, "What you write appears here."),
    );
    figureHost.hidden = !drawn;
    if (drawn) figure.show(drawn);
    const mounted = h("div");
    fill(answer, mounted);
    if (module) {
      /** @param {any} value */
      const update = (value) => control.update({ value, locked: revealed, key: revealed ? key : null });
      const control = module.mount(mounted, item, update);
      update(null);
    }
    fill(
      bottom,
      revealed && texts?.explanation && h("div", { class: "prose explanation", html: texts.explanation }),
    );
  }

  const stages = [...host.querySelectorAll("[data-stage]")];
  for (const button of stages) {
    button.addEventListener("click", () => {
      revealed = button.getAttribute("data-stage") === "reveal";
      for (const each of stages) each.setAttribute("aria-pressed", String(each === button));
      draw(null);
    });
  }
  return () => draw(null);
}
