import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { arrive, heading, leafing, styled } from "./leafing.js";
import { day, review } from "./review.js";
import { trying } from "./trying.js";

/** @typedef {import("../lib/dom.js").Child} Child */

/** @param {HTMLElement} host @param {string} session @param {Child} above */
function revise(host, session, above) {
  const path = `api/lectures/${session}/revision`;
  leafing(host, {
    list: () => api(path),
    front: ({ title, started_at }) =>
      [
        above,
        h("div", null, h("p", { class: "kicker" }, `Revision · ${day(started_at)}`), heading(title)),
        h(
          "p",
          { class: "muted" },
          "Each key stays hidden until you ask. Nothing that you try here is saved.",
        ),
      ].flat(),
    async show(place, { index }) {
      const reveal = (/** @type {any} */ value) => api(`${path}/${index}`, { body: { value } });
      trying(place, await api(`${path}/${index}`), reveal, session);
    },
  });
}

/**
 * A course's past lectures. Opening one takes over `host`, and leaving it calls `home`.
 * @param {HTMLElement} host @param {string} code @param {() => unknown} home
 * @returns {Promise<{lectures: any[], list: Child}>}
 */
export async function shelf(host, code, home) {
  const path = encodeURIComponent(code);
  const [{ lectures, revision }] = await Promise.all([api(`api/lectures/past?code=${path}`), styled()]);
  const above = h("p", null, h("button", { class: "button small", onclick: home }, "← Past lectures"));

  function place() {
    const made = h("div");
    fill(host, made);
    arrive(host);
    return made;
  }

  /** @param {any} lecture */
  function row({ id, title, started_at, attended }) {
    /** @param {string} label @param {() => void} onclick */
    const button = (label, onclick) =>
      h(
        "button",
        { class: "button small", "aria-label": `${label}: ${title}, ${day(started_at)}`, onclick },
        label,
      );
    return h(
      "li",
      null,
      h("div", null, h("b", null, title), h("p", { class: "muted" }, day(started_at))),
      h(
        "div",
        { class: "row" },
        revision && button("Try again, key hidden", () => revise(place(), id, above)),
        attended && button("Your recap", () => review(place(), id, { above })),
      ),
    );
  }

  const file = h(
    "a",
    { class: "button", href: `j/${path}/revision.html`, download: true },
    "Download all for offline use",
  );
  return { lectures, list: [h("ol", { class: "shelf" }, lectures.map(row)), revision && file] };
}
