import { $, fill, h } from "../lib/dom.js";
import { arrive, heading, leafing } from "../phone/leafing.js";
import { day } from "../phone/review.js";
import { trying } from "../phone/trying.js";

const host = $("main");
/** @type {any[]} */
const lectures = JSON.parse(`${$("#lectures").textContent}`);

/** The file holds each figure in one layout only. @param {any} figure */
const inBothLayouts = (figure) => figure && { ...figure, url: figure.wide };

/** @param {HTMLElement} place @param {any} entry */
async function show(place, entry) {
  const view = {
    ...entry.view,
    data: inBothLayouts(entry.view.data),
    figure: inBothLayouts(entry.view.figure),
  };
  const { round, number, item, data } = view;
  const question = entry.answerable && entry.has_reveal ? { round, number, item, data, phase: "open" } : view;
  trying(place, question, async () => view);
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
