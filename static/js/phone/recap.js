import { api } from "../lib/api.js";
import { say } from "../lib/changes.js";
import { fill, h } from "../lib/dom.js";
import { arrive, heading, styled } from "./leafing.js";
import { review } from "./review.js";
import { shelf } from "./shelf.js";

const WAITING = "Keep this page open: it joins the next one by itself.";

/** @param {string} session @param {(news: string) => void} done */
function erasing(session, done) {
  const problem = h("p", { class: "notice wrong", role: "alert" });
  const erase = () =>
    api(`api/lectures/${session}/mine`, { method: "DELETE" }).then(
      ({ deleted }) => done(deleted ? "Your anonymous data is deleted." : "There was nothing to delete."),
      (error) => say(problem, error.message),
    );
  return h(
    "details",
    { class: "stack" },
    h("summary", { class: "muted" }, "Delete my anonymous data"),
    h(
      "div",
      { class: "card stack" },
      h(
        "p",
        null,
        "This deletes what this browser left in the course's past lectures: its anonymous answers with their ",
        "recaps, and its questions, upvotes and pace signals. Answers under your name stay: your lecturer ",
        "can delete those.",
      ),
      h("button", { class: "button danger", onclick: erase }, "Delete for good"),
      problem,
    ),
  );
}

/**
 * The course's page between lectures: the student's recap of the last one, and all past lectures.
 * @param {HTMLElement} host @param {{session: string, code: string}} context
 */
export function mount(host, { session, code }) {
  /** @type {any} */
  let state;
  /** @type {string | undefined} */
  let status;
  let drawn = false;

  /** @param {boolean} returning @param {string} [news] */
  async function home(returning, news) {
    const [past] = await Promise.all([shelf(host, code, () => home(true)).catch(() => null), styled()]);
    const lectures = !!past?.lectures.length && [h("h2", null, "Past lectures"), past.list].flat();
    const place = h("div", { class: "study stack" });
    const erase = news
      ? h("p", { class: "notice", role: "status" }, news)
      : erasing(session, (outcome) => home(true, outcome));
    fill(host, place);
    if (status === "in" && state.earlier && !returning) {
      review(place, session, {
        above: h("p", { class: "notice" }, "This session has ended."),
        below: [lectures, erase].flat(),
      });
    } else if (lectures) {
      fill(place, heading("No lecture is running"), h("p", { class: "muted" }, WAITING), lectures, erase);
      if (returning) arrive(host);
    } else {
      place.className = "wait";
      fill(place, heading("No lecture is running"), h("p", { class: "muted" }, WAITING), erase);
    }
  }

  function start() {
    if (drawn || !state || !status) return;
    drawn = true;
    home(false);
  }

  return {
    /** @param {any} latest */
    update(latest) {
      state = latest;
      start();
    },
    /** @param {any} message */
    receive(message) {
      if (message.type === "seat" && message.session === session) status = message.status;
      start();
    },
  };
}
