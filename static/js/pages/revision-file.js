import { $, fill, h } from "../lib/dom.js";
import { arrive, heading, leafing } from "../phone/leafing.js";
import { mark } from "../phone/marking.js";
import { day } from "../phone/review.js";
import { trying } from "../phone/trying.js";

const host = $("main");
/** @type {any[]} */
const lectures = JSON.parse(`${$("#lectures").textContent}`);

/** @param {HTMLElement} place @param {any} entry */
async function show(place, { answerable, view }) {
  const { round, number, item, data } = view;
  trying(place, answerable ? { round, number, item, data, phase: "open" } : view, async (value) => ({
    ...view,
    me: { score: mark(item, view.key, value) },
  }));
}

/** @param {any} lecture */
function open(lecture) {
  const place = h("div");
  fill(host, place);
  leafing(place, {
    list: async () => lecture,
    front: () => [
      h("p", null, h("button", { class: "button small", onclick: home }, "← Past lectures")),
      h("div", null, h("p", { class: "kicker" }, day(lecture.started_at)), heading(lecture.title)),
    ],
    show,
  });
}

function home() {
  const row = (/** @type {any} */ lecture) =>
    h(
      "li",
      null,
      h("div", null, h("b", null, lecture.title), h("p", { class: "muted" }, day(lecture.started_at))),
      h("button", { class: "button small", onclick: () => open(lecture) }, "Try again, key hidden"),
    );
  const intro = lectures.length
    ? "Each key stays hidden until you ask. This file needs no connection and saves nothing."
    : "Nothing had been revealed when this file was made.";
  fill(
    host,
    h(
      "div",
      { class: "study stack" },
      heading("Past lectures"),
      h("p", { class: "muted" }, intro),
      h("ol", { class: "shelf" }, lectures.map(row)),
    ),
  );
  arrive(host);
}

home();
