import { api } from "../lib/api.js";
import { say } from "../lib/changes.js";
import { fill, h } from "../lib/dom.js";
import { stylesheet } from "../lib/load.js";
import { paceButtons } from "./pace.js";
import { polling } from "./polling.js";
import { rows, wording } from "./rows.js";

const LONGEST = 500;
const [LIVELY_MS, DROWSY_MS, ATTENTION_MS] = [4000, 20_000, 120_000];
/** The server's list may be a second old, so a fresh count of one's own outranks it for this long. */
const OWN_COUNT_MS = 2500;
/** @type {Record<string, string>} What is half typed survives the panel's closing. */
const drafts = {};

/**
 * A student's Q&A: asking, their own questions, and the class's.
 * @param {HTMLElement} host @param {{session: string, leading: boolean, paced: boolean}} context
 */
export function mount(host, { session, leading, paced }) {
  const path = `api/lectures/${session}/questions`;
  /** @type {{questions: any[], total: number, unmoderated: boolean} | undefined} */
  let hall;
  /** @type {{questions: any[], upvoted: number[]} | undefined} */
  let mine;
  /** @type {Map<number, {votes: number, until: number}>} */
  const counts = new Map();
  /** @type {Set<number>} A list that was already on its way may still hold them. */
  const withdrawn = new Set();
  let [newest, polls, touched] = [false, 0, performance.now()];

  const box = h("textarea", { id: "question", rows: 2, maxlength: LONGEST, dir: "auto", oninput: typed });
  const hint = h("p", { class: "hint", id: "question-hint" });
  const send = h("button", { class: "button primary" }, "Ask");
  const [note, trouble] = [
    h("p", { class: "notice", role: "status" }),
    h("p", { class: "notice warn", role: "status" }),
  ];
  const order = h("button", { class: "button small quiet", onclick: reorder });
  const empty = h("p", { class: "muted" });
  const pace = paceButtons(session);
  const [own, waiting, answered] = [rows(row), rows(row), rows(row)];
  const summary = h("summary");
  const done = h("details", null, summary, answered.element);
  box.value = drafts[session] ?? "";
  box.setAttribute("aria-describedby", hint.id);

  /** @param {any} question */
  function row(question) {
    const { text, votes, upvoted, yours, listed, public: shown } = question;
    const vote = h(
      "button",
      {
        class: "button vote",
        "aria-pressed": `${upvoted}`,
        "aria-label": `Upvote, ${votes} so far: ${text}`,
        onclick: () => upvote(question),
      },
      h("span", null, "▲"),
      votes,
    );
    const standing = question.answered
      ? "Yours · answered"
      : listed || shown
        ? "Yours"
        : "Sent to your lecturer only";
    const takeBack = h(
      "button",
      { class: "button small quiet", "aria-label": `Withdraw: ${text}`, onclick: () => withdraw(question) },
      "Withdraw",
    );
    return [
      h("div", null, wording(question), yours && [h("span", { class: "badge accent" }, standing), takeBack]),
      listed && !question.answered && vote,
    ];
  }

  function draw() {
    const who = hall?.unmoderated
      ? "The class sees it at once."
      : "Your lecturer reads it before the class does.";
    const left = LONGEST - box.value.length;
    say(hint, left < 100 ? `${left} characters left.` : `Anonymous. ${who}`);
    say(order, newest ? "Show top first" : "Show newest first");
    const kept = (/** @type {any} */ { id }) => !withdrawn.has(id);
    const yours = new Set(mine?.questions.filter(kept).map(({ id }) => id));
    const listed = (hall?.questions ?? []).filter(kept).map((question) => {
      const fresh = counts.get(question.id);
      const votes = fresh && fresh.until > performance.now() ? fresh.votes : question.votes;
      const upvoted = !!mine?.upvoted.includes(question.id);
      return { ...question, votes, upvoted, listed: true, yours: yours.delete(question.id) };
    });
    if (newest) listed.sort((a, b) => b.number - a.number);
    const [open, closed] = [listed.filter((one) => !one.answered), listed.filter((one) => one.answered)];
    own.show(
      (mine?.questions ?? []).filter(({ id }) => yours.has(id)).map((one) => ({ ...one, yours: true })),
    );
    waiting.show(open);
    answered.show(closed);
    say(summary, `Answered (${closed.length})`);
    done.hidden = !closed.length;
    order.hidden = open.length < 2;
    const cut =
      hall && hall.total > hall.questions.length && `These are ${listed.length} of ${hall.total} questions.`;
    say(empty, !hall ? "Loading…" : open.length ? cut || "" : "No open questions from the class.");
    empty.hidden = !empty.textContent;
  }

  async function load() {
    try {
      // One's own questions change rarely, and cost the server more than the shared list.
      const wanted = !mine || (mine.questions.length && ++polls % 4 === 0);
      const [shared, personal] = await Promise.all([api(path), wanted && api(`${path}/mine`)]);
      hall = shared;
      if (personal && !mine) pace.show(personal);
      if (personal) mine = { questions: personal.questions, upvoted: mine?.upvoted ?? personal.upvoted };
      say(trouble, "");
    } catch (/** @type {any} */ error) {
      say(trouble, error.message);
    }
    draw();
  }

  /** @param {any} question */
  async function upvote({ id, votes, upvoted }) {
    /** @param {boolean} up @param {number} count */
    function set(up, count) {
      if (mine) mine.upvoted = [...mine.upvoted.filter((other) => other !== id), ...(up ? [id] : [])];
      counts.set(id, { votes: count, until: performance.now() + OWN_COUNT_MS });
      const listed = hall?.questions.find((one) => one.id === id);
      if (listed) listed.votes = count;
      draw();
    }
    set(!upvoted, votes + (upvoted ? -1 : 1));
    try {
      set(!upvoted, (await api(`${path}/${id}/upvote`, { method: upvoted ? "DELETE" : "PUT" })).votes);
    } catch (/** @type {any} */ error) {
      set(upvoted, votes);
      say(note, error.message, "notice wrong");
    }
  }

  /** The text returns to an empty box, so that a slip of the thumb loses nothing. @param {any} question */
  async function withdraw({ id, text }) {
    try {
      await api(`${path}/${id}`, { method: "DELETE" });
      withdrawn.add(id);
      box.value ||= text;
      typed();
      say(note, "Your question was withdrawn.", "notice");
      box.focus();
    } catch (/** @type {any} */ error) {
      say(note, error.message, "notice wrong");
    }
  }

  function reorder() {
    newest = !newest;
    waiting.show([]);
    draw();
  }

  function typed() {
    drafts[session] = box.value;
    say(note, "");
    draw();
  }

  /** @param {Event} event */
  async function ask(event) {
    event.preventDefault();
    const text = box.value;
    send.disabled = true;
    try {
      const { id } = await api(path, { body: { text } });
      if (mine && !mine.questions.some((one) => one.id === id))
        mine.questions.push({ id, text, public: hall?.unmoderated });
      if (box.value === text) box.value = "";
      typed();
      say(note, "Your question was sent.", "sr-only");
    } catch (/** @type {any} */ error) {
      say(note, error.message, "notice wrong");
    }
    send.disabled = false;
  }

  const form = h(
    "form",
    { onsubmit: ask },
    h("label", { for: box.id }, "Your question"),
    box,
    h("div", { class: "spread" }, hint, send),
  );
  const intro = "Ask what you would like explained, and upvote what you want answered first.";
  const attend = () => {
    touched = performance.now();
  };
  stylesheet("voice").then(() => {
    const section = h(
      "section",
      { class: "voice stack", "aria-label": "Questions", onpointerdown: attend, onkeydown: attend },
      leading && [h("h1", null, "Questions for your lecturer"), h("p", { class: "muted" }, intro)],
      !leading && !paced && pace.element,
      form,
      note,
      own.element,
      h("div", { class: "spread" }, h("h2", null, "From the class"), order),
      trouble,
      waiting.element,
      empty,
      done,
      leading && pace.element,
    );
    fill(host, section);
    if (!leading) (paced ? form : pace.element).scrollIntoView({ block: "center" });
  });
  draw();
  return polling(load, () => (performance.now() - touched < ATTENTION_MS ? LIVELY_MS : DROWSY_MS));
}
