import { api } from "../lib/api.js";
import { say } from "../lib/changes.js";
import { h } from "../lib/dom.js";

/**
 * The offer to delete this browser's anonymous data in a session's course or, afterwards, the `news` of it.
 * @param {string} session @param {(news: string) => void} done @param {string} [news]
 */
export function erasing(session, done, news) {
  if (news) return h("p", { class: "notice", role: "status" }, news);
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
