import { changes, say } from "../lib/changes.js";
import { fill, h } from "../lib/dom.js";
import { input } from "../lib/kinds.js";
import { latest } from "../lib/latest.js";
import { needed, stylesheet } from "../lib/load.js";
import { figureOf, place, wording } from "../lib/question.js";
import { timer } from "../lib/timer.js";

/** @typedef {import("./answers.js").Own} Own */
/** @typedef {{session?: string, explore?: (index: number) => string,
 *   submit?: (round: number, value: any, confidence?: number | null) => void}} Wiring */

const SURENESS = ["Guessing", "Fairly sure", "Certain"];

/** @param {any} view @param {Own} own @returns {[text: string, tone: string]} */
function standing({ phase, item, key }, { status, detail, value, score }) {
  const answered = value != null;
  const refusal = detail && answered && status !== "stale" ? `${detail} Your earlier answer stands.` : detail;
  if (!item.answerable) return ["", ""];
  if (status === "sending") return ["Sending…", "warn"];
  if (phase === "revealed" && key && answered && score != null) {
    const aside = refusal ? `. ${refusal}` : "";
    if (score === 1) return [`✓ You were right${aside}`, "right"];
    if (score > 0) return [`Partly right: ${Math.round(score * 100)}%${aside}`, "warn"];
    return [`✕ Not this time${aside}`, "wrong"];
  }
  if (refusal) return [refusal, "wrong"];
  // Green would look like a verdict, so "Saved" takes the accent.
  if (phase === "open") return answered ? ["Saved. You can still change it.", "accent"] : ["", ""];
  if (phase === "closed") return [answered ? "Saved. Voting has closed." : "Voting has closed.", ""];
  return [answered ? "Your answer is saved." : "You did not answer this one.", ""];
}

/** @param {(level: number) => void} choose */
function sureness(choose) {
  const buttons = SURENESS.map((label, index) =>
    h("button", { class: "button", onclick: () => choose(index + 1) }, label),
  );
  const element = h("fieldset", { class: "sureness" }, h("legend", null, "How sure are you?"), buttons);
  return { element, buttons };
}

/**
 * Builds the page for one round, and returns what brings it up to date.
 * @param {HTMLElement} host @param {any} first @param {Wiring} wiring
 */
async function build(host, first, { session, submit, explore }) {
  const { item, round } = first;
  const [kind] = await Promise.all([
    item.answerable && input(item.kind),
    stylesheet("prose"),
    stylesheet("item"),
  ]);
  const [picture, asking, tally, lesson] = ["picture", "asking", "tally", "lesson"].map((name) =>
    h("div", { class: name }),
  );
  const status = h("p", { role: "status" });
  const clock = timer();
  /** @type {Own} */
  let own = {};
  /** @type {number | undefined} The confidence to go with the first answer. */
  let chosen;
  const sure = sureness((level) => {
    chosen = level;
    if (own.value != null) submit?.(round, own.value, level);
    showSureness();
  });
  function showSureness() {
    const level = own.confidence ?? chosen;
    for (const [index, button] of sure.buttons.entries())
      button.setAttribute("aria-pressed", `${index + 1 === level}`);
  }
  const head = h("p", { class: "eyebrow" }, place(first), clock.element);
  const article = h("article", { class: "item" }, head, picture, asking, sure.element, status, lesson, tally);
  const newWording = changes();
  /** @param {any} view */
  function showWording(view) {
    if (!newWording(view.item.title, view.item.prompt)) return;
    while (head.nextSibling !== picture) head.nextSibling?.remove();
    head.after(...wording(view, "h1"));
  }
  showWording(first);
  fill(host, article);
  const answer = kind?.mount?.(asking, item, (/** @type {any} */ value) =>
    submit?.(round, value, own.confidence ?? chosen),
  );
  const path = explore?.(item.index) ?? (session && `api/lectures/${session}/items/${item.index}/figure`);
  const [newResults, newLesson] = [changes(), changes()];
  /** @type {{show: (view: any) => void} | undefined} */
  let figure;

  /** @param {any} view @param {Own} mine */
  return async (view, mine) => {
    own = mine;
    showWording(view);
    const open = view.phase === "open" && !!submit;
    article.dataset.phase = view.phase;
    article.classList.toggle("figure-first", !!view.has_figure && !view.key);
    clock.show(view.deadline);
    answer?.update({ value: own.value ?? null, locked: !open, key: view.key ?? null, refused: !!own.detail });
    sure.element.hidden = !(open && item.confidence);
    showSureness();
    const [text, tone] = standing(view, own);
    say(status, text, `notice standing ${tone}`);
    if (newLesson(view.explanation)) {
      fill(
        lesson,
        view.explanation ? [h("h2", null, "Why"), h("div", { class: "prose", html: view.explanation })] : [],
      );
    }
    if (figureOf(view) || view.has_figure) {
      figure ??= (await needed(import("./exploring.js"))).exploring(picture, path);
    }
    figure?.show(view);
    if (newResults(view.results, view.key, view.marks, own.value)) {
      const charted = view.results && item.answerable;
      if (charted) {
        const draw = await (await needed(import("../lib/results.js"))).resultsOf(item.kind);
        draw(tally, view, { mine: own.value ?? null });
        tally.prepend(h("h2", null, "How the class answered"));
      } else fill(tally);
    }
  };
}

/**
 * A student's view of one item in any phase: the question, the input, the results and the reveal.
 * Without `submit` nothing can be answered. The figure can be explored if there is a `session`, or
 * `explore` gives the address of an item's figures.
 * @param {HTMLElement} host @param {Wiring} wiring
 */
export function itemView(host, wiring) {
  const another = changes();
  /** @type {(view: any, own: Own) => Promise<void>} */
  let refresh;
  const draw = latest(async (/** @type {[any, Own]} */ [view, own]) => {
    // A reworded question keeps its input, and so a half-made answer.
    if (another(view.round, { ...view.item, title: 0, prompt: 0 })) {
      const replacing = host.hasChildNodes();
      refresh = await build(host, view, wiring);
      if (host.offsetParent && (replacing || document.activeElement === document.body)) {
        host.querySelector("h1")?.focus({ preventScroll: true });
        scrollTo(0, 0);
      }
    }
    await refresh(view, own);
  });
  return {
    /** @param {any} view An item's fields of the `state` message. @param {Own} [own] */
    update: (view, own = {}) => draw([view, own]),
  };
}

/**
 * @param {any} [me] A `me` message.
 * @returns {Own}
 */
export const ownOf = (me) => (me?.answer == null ? {} : { ...me, value: me.answer, status: "saved" });
