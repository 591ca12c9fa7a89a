import { changes } from "./changes.js";
import { fill, h } from "./dom.js";
import { input } from "./kinds.js";
import { latest } from "./latest.js";
import { onAxes, wording } from "./question.js";
import { resultsOf } from "./results.js";

/**
 * An item as the hall sees it, for the projector and for the console's copy of it.
 * @param {HTMLElement} host @param {"h1" | "h2"} level
 * @param {(picture: HTMLElement, item: any) => (state: any) => void} illustrate Takes charge of a new item's figure.
 * @param {() => void} [ondrawn] Called when anything but the figure has changed.
 */
export function shownItem(host, level, illustrate, ondrawn) {
  const another = changes();
  /** @type {(state: any) => void} */
  let refresh;

  /** @param {any} first */
  async function build(first) {
    const { item } = first;
    const [kind, drawResults] = await Promise.all([
      item.answerable && input(item.kind),
      item.answerable && resultsOf(item.kind),
    ]);
    const [picture, asking, tally, lesson] = ["picture", "asking", "tally", "lesson prose"].map((name) =>
      h("div", { class: name }),
    );
    const article = h(
      "article",
      { "data-kind": item.kind, class: onAxes(item) && "on-axes" },
      wording(first, level),
      picture,
      asking,
      tally,
      lesson,
    );
    fill(host, article);
    if (kind) kind.mount(asking, item, () => {}).update({ value: null, locked: true, key: null });
    const prompt = article.querySelector(".prompt");
    const isPage = !item.answerable && !item.title && !prompt?.textContent?.trim();
    article.classList.toggle("whole-page", isPage && prompt?.querySelectorAll("img").length === 1);
    const showFigure = illustrate(picture, item);
    const different = changes();

    return (/** @type {any} */ state) => {
      showFigure(state);
      const { phase, results, key, marks, explanation } = state;
      if (!different(phase, results, key, marks, explanation, picture.hidden)) return;
      article.dataset.phase = phase;
      article.classList.toggle("class-data", !!state.class_data && !key);
      const voted = phase === "results" || phase === "revealed";
      asking.hidden = !kind || voted;
      tally.hidden = !kind || !voted;
      lesson.hidden = !explanation;
      lesson.innerHTML = explanation ?? "";
      if (drawResults && results) drawResults(tally, state);
      else fill(tally, voted && h("p", { class: "muted" }, "Counting…"));
      ondrawn?.();
    };
  }

  return latest(async (/** @type {any} */ state) => {
    if (another(state.round, state.item)) refresh = await build(state);
    refresh(state);
  });
}
