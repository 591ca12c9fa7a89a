import { fill, h } from "../lib/dom.js";
import { erasing } from "./erasing.js";
import { arrive, heading, styled } from "./leafing.js";
import { review } from "./review.js";
import { shelf } from "./shelf.js";

const WAITING = "Keep this page open: it joins the next one by itself.";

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
    const erase = erasing(session, (outcome) => home(true, outcome), news);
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
