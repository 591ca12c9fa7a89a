import { api } from "../lib/api.js";
import { say } from "../lib/changes.js";
import { confirmed, toast } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { stylesheet } from "../lib/load.js";
import { dated } from "../lib/timer.js";
import { polling } from "./polling.js";
import { rows, wording } from "./rows.js";

const PAGE = 50;
/** A meter is full when this share of the class has just signalled. */
const ALARMING = 0.25;
const PACES = { fast: "Too fast", lost: "Lost" };
/** @type {Record<string, [label: string, holds: (question: any) => boolean, empty: string]>} */
const TABS = {
  new: ["New", (one) => one.status === "pending" && !one.public, "No question is waiting for you."],
  open: ["Open", (one) => one.public && one.status !== "answered", "What you let through is listed here."],
  answered: ["Answered", (one) => one.status === "answered", "Nothing is marked answered yet."],
  hidden: ["Hidden", (one) => one.status === "hidden", "Nothing is hidden."],
};

/** @param {any} question @returns {[ruling: string, label: string][]} */
function rulings({ status, silenced, public: shown }) {
  if (status === "hidden")
    return silenced
      ? [["reopen", "Restore and unsilence"]]
      : [
          ["reopen", "Restore"],
          ["silence", "Silence author"],
        ];
  if (status === "answered")
    return [
      ["reopen", "Reopen"],
      ["hide", "Hide"],
    ];
  return shown
    ? [
        ["answer", "Answered"],
        ["hide", "Hide"],
      ]
    : [
        ["show", "Let through"],
        ["answer", "Answered"],
        ["hide", "Hide"],
      ];
}

/** The second half of a double click would hit the question that moved up. @param {() => unknown} act */
const once = (act) => (/** @type {MouseEvent} */ event) => event.detail > 1 || act();

/**
 * The pace signals, and the questions to moderate. Texts that the hall may not see stay out of the page
 * until the lecturer uncovers them, since this screen may be mirrored.
 * @param {HTMLElement} host @param {{session: string}} context
 */
export function mount(host, { session }) {
  const path = `api/sessions/${session}/questions`;
  /** @type {{questions: any[], pace?: Record<string, {n: number, weight: number}>}} */
  let voice = { questions: [] };
  let [tab, most, uncovered, unmoderated, joined, turns] = ["new", PAGE, false, false, 0, 0];

  const meters = Object.entries(PACES).map(([pace, label]) => ({
    pace,
    label: h("span", { id: `pace-${pace}` }, label),
    bar: h("progress", { value: 0, "aria-labelledby": `pace-${pace}` }),
    count: h("b"),
  }));
  const gauges = h(
    "div",
    { class: "gauges" },
    meters.map(({ label, bar, count }) => [label, bar, count]),
  );
  const tabs = Object.keys(TABS).map((value) =>
    h("button", { class: "button small", value, onclick: () => turn(value) }),
  );
  const list = rows(row);
  const note = h("p", { class: "muted" });
  const uncover = h("button", { class: "button small", onclick: () => cover(!uncovered) });
  const more = h("button", { class: "button small", onclick: () => turn(tab, most + PAGE) }, "Show more");
  const free = h("input", { type: "checkbox", onchange: setModeration });
  const section = h(
    "section",
    { class: "voice card stack", "aria-labelledby": "voice-title" },
    h("div", { class: "spread" }, h("h2", { id: "voice-title" }, "From the class"), uncover),
    gauges,
    h("div", { class: "tabs", role: "group", "aria-label": "Which questions" }, tabs),
    note,
    list.element,
    more,
    h("label", { class: "check" }, free, h("span", null, "Let all questions and typed answers through")),
  );

  /** @param {any} question */
  function row(question) {
    const actions = rulings(question).map(([ruling, label]) =>
      h(
        "button",
        { class: "button small", "data-ruling": ruling, onclick: once(() => rule(question.id, ruling)) },
        label,
      ),
    );
    const votes = question.public || question.votes ? `▲ ${question.votes}` : "";
    return [
      h("div", null, wording(question), question.at && h("p", { class: "hint asked" }, dated(question.at))),
      h("b", null, votes),
      h("div", { class: "row" }, actions),
    ];
  }

  function draw() {
    for (const { pace, bar, count } of meters) {
      const { n = 0, weight = 0 } = voice.pace?.[pace] ?? {};
      bar.value = Math.min(1, weight / Math.max(2, joined * ALARMING));
      say(count, `${n}`);
    }
    for (const button of tabs) {
      const [label, holds] = TABS[button.value];
      const n = voice.questions.filter(holds).length;
      say(button, n ? `${label} ${n}` : label);
      button.hidden = button.value === "new" && unmoderated;
      button.setAttribute("aria-pressed", `${button.value === tab}`);
    }
    const [, holds, empty] = TABS[tab];
    const held = voice.questions.filter(holds);
    const readable = held.filter((one) => uncovered || one.public);
    const covered = held.length - readable.length;
    list.show(readable.slice(0, most));
    more.hidden = readable.length <= most;
    const kept = `${covered} ${covered === 1 ? "is" : "are"} covered, in case this screen is mirrored.`;
    say(note, covered ? kept : held.length ? "" : empty);
    note.hidden = !note.textContent;
    say(uncover, uncovered ? "Cover questions" : "Read them");
    uncover.hidden = !uncovered && !covered;
  }

  /** @param {string} name @param {number} [rowCount] */
  function turn(name, rowCount = PAGE) {
    [tab, most] = [name, rowCount];
    draw();
  }

  /** @param {boolean} lifted */
  function cover(lifted) {
    uncovered = lifted;
    draw();
  }

  /** A poll that was overtaken by a ruling would bring back what was just ruled on. @param {any} [body] */
  async function exchange(address = path, body = undefined) {
    const mine = ++turns;
    const reply = await api(address, { body });
    if (mine !== turns && !body) return;
    turns++;
    voice = reply;
    draw();
  }

  /** @param {number} id @param {string} ruling */
  async function rule(id, ruling) {
    const consequence =
      "They can ask nothing more in this session, and their waiting questions are hidden. They stay anonymous.";
    if (ruling === "silence" && !(await confirmed("Silence this author?", consequence, "Silence"))) return;
    await exchange(`${path}/${id}`, { ruling }).catch(toast);
  }

  async function setModeration() {
    const consequence =
      "Whatever students have typed or will type reaches the hall unread, unless you hide it.";
    const wanted = free.checked;
    free.checked = unmoderated;
    if (wanted && !(await confirmed("Let everything through?", consequence, "Let through"))) return;
    const body = { type: "options", options: { unmoderated: wanted } };
    await api(`api/sessions/${session}/commands`, { body }).catch(toast);
  }

  draw();
  stylesheet("voice").then(() => fill(host, section));
  const poll = polling(
    () => exchange().catch(() => {}),
    () => 2000,
  );
  return {
    stop: poll.stop,
    /** @param {any} state */
    update(state) {
      section.classList.toggle("leading", !state.total && !state.item && state.phase !== "ended");
      gauges.hidden = !!state.paced || state.phase === "ended";
    },
    /** @param {any} message */
    receive(message) {
      if (message.type === "cover") cover(message.uncovered);
      if (message.type === "counts") joined = message.joined;
      if (message.type === "console" && message.options.unmoderated !== unmoderated) {
        unmoderated = message.options.unmoderated;
        free.checked = unmoderated;
        turn(unmoderated ? "open" : "new");
        poll.now();
      }
    },
  };
}
