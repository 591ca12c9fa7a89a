import { sendDraft } from "../inputs/parts.js";
import { api } from "../lib/api.js";
import { changes, say } from "../lib/changes.js";
import { fill, h } from "../lib/dom.js";
import { dated } from "../lib/timer.js";
import { itemView } from "./item.js";
import { heading, leafing } from "./leafing.js";

/** @typedef {ReturnType<typeof import("./answers.js").answerBook>} Answers */

/**
 * A self-paced session: the student moves through the items, and asks for each reveal.
 * @param {HTMLElement} host @param {{session: string, answers: Answers}} context
 */
export function mount(host, { session, answers }) {
  const path = `api/lectures/${session}/items`;
  const newTerms = changes();
  /** @type {{deadline?: number | null, reveal?: string}} */
  let terms = {};
  /** @type {ReturnType<typeof leafing> | undefined} */
  let pages;
  /** @type {(() => void) | undefined} */
  let redraw;
  /** @type {(() => unknown) | undefined} */
  let refetch;

  /** @param {any} listed @param {(entry: any) => void} open */
  function front({ title, items }, open) {
    /** @type {any[]} */
    const asked = items.filter((/** @type {any} */ entry) => entry.answerable);
    const done = asked.filter((entry) => entry.answered).length;
    const unsaved = asked.find(
      ({ round }) => !["saved", "stale", "final"].includes(answers.of(round).status ?? "saved"),
    );
    const next = unsaved ?? (done ? asked.find((entry) => !entry.answered) : items[0]);
    const when = terms.deadline ? `Open until ${dated(terms.deadline)}.` : "Work at your own pace.";
    const how =
      terms.reveal === "answer"
        ? "Check each answer when you are ready: that makes it final."
        : "You can change your answers until it ends, and then you see the solutions.";
    return [
      heading(title),
      h("p", { class: "muted" }, `${when} ${how}`),
      asked.length > 0 &&
        h(
          "label",
          { class: "progress" },
          `${done} of ${asked.length} answered`,
          h("progress", { value: done, max: asked.length }),
        ),
      unsaved &&
        h("p", { class: "notice warn" }, `Your last answer to item ${unsaved.index + 1} is not saved yet.`),
      next
        ? h(
            "button",
            { class: "button primary", onclick: () => open(next) },
            done || unsaved ? "Continue" : "Start",
          )
        : h("p", { class: "notice accent" }, "All your answers are saved. There is nothing to hand in."),
    ];
  }

  /** @param {HTMLElement} place @param {any} entry */
  async function show(place, entry) {
    /** @type {any} */
    let view;
    let checking = false;
    const stage = h("div");
    const item = itemView(stage, { session, submit: answers.submit });
    const check = h("button", { class: "button primary", onclick: sendAndReveal }, "Check my answer");
    const problem = h("p", { class: "notice wrong", role: "alert" });

    function draw() {
      const own = answers.of(view.round);
      const checkable = terms.reveal === "answer" && entry.has_reveal && entry.answerable;
      check.hidden = !checkable || view.phase !== "open";
      check.disabled = own.status !== "saved";
      item.update(view, own);
      // Another tab has seen the reveal.
      if (own.status === "final" && view.phase === "open") refetch?.();
      if (!checking || own.status === "sending") return;
      checking = false;
      if (own.status === "saved") reveal();
    }

    /** What becomes final must be what is on the screen. */
    function sendAndReveal() {
      sendDraft(stage);
      checking = true;
      draw();
    }

    /** @param {any} fetched */
    function adopt(fetched) {
      view = fetched;
      answers.receive(view.me);
      draw();
    }

    async function reveal() {
      check.disabled = true;
      try {
        adopt(await api(`${path}/${entry.index}/reveal`, { method: "POST" }));
        say(problem, "");
        place.querySelector("h1")?.focus({ preventScroll: true });
        scrollTo(0, 0);
      } catch (/** @type {any} */ error) {
        say(problem, error.message);
        draw();
      }
    }

    const fetched = await api(`${path}/${entry.index}`);
    redraw = () => place.isConnected && draw();
    refetch = () => place.isConnected && api(`${path}/${entry.index}`).then(adopt, () => {});
    fill(place, stage, problem, check);
    adopt(fetched);
  }

  /** The place survives a reload, since a phone drops a page as soon as it is out of sight. */
  const mark = `paced ${session}`;
  /** @param {number | null} index */
  function onturn(index) {
    history.replaceState({ [mark]: index }, "");
    sendDraft(host);
  }

  function changed() {
    redraw?.();
    pages?.refresh();
  }

  answers.events.addEventListener("change", changed);
  return {
    /** @param {any} state */
    update(state) {
      terms = state.paced ?? terms;
      if (!newTerms(terms)) return;
      refetch?.();
      pages?.refresh();
      pages ??= leafing(host, { list: () => api(path), front, show, onturn }, history.state?.[mark]);
    },
    stop: () => answers.events.removeEventListener("change", changed),
  };
}
