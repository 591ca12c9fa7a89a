import { api } from "../lib/api.js";
import { confirmed } from "../lib/dialog.js";
import { $, fill } from "../lib/dom.js";
import { ask, badge, button, field, row, showSecret } from "./parts.js";

/** @typedef {{id: string, name: string, is_owner: boolean, disabled: boolean, invited: boolean, courses: number}} User */

/** @param {string} name @param {string} url */
function showLink(name, url) {
  showSecret(
    `Link for ${name}`,
    "Send it to them privately. It lets them choose a password, once, within 7 days.",
    url,
  );
}

/** @param {User} user @param {() => unknown} refresh */
function handOver({ id, name }, refresh) {
  const hint =
    "This account gets their courses, with all session ids, reports and names, but not their quizzes.";
  const successor = field("The successor's account name", { name: "name", maxlength: 100 }, hint);
  ask(`Hand over the courses of ${name}`, successor, "Hand over", (body) =>
    api(`api/users/${id}/handover`, { body }).then(refresh),
  );
}

/** @param {User} user @param {() => unknown} refresh */
function lecturer(user, refresh) {
  const { id, name, is_owner, disabled, invited, courses } = user;
  if (is_owner) return row(name, badge("Owner", "accent"), null);
  /** @param {string} method @param {object} [body] */
  const change = (method, body) => api(`api/users/${id}`, { method, body }).then(refresh);
  if (disabled) {
    const enable = button("Enable", name, () => change("PATCH", { disabled: false }));
    const hand = courses > 0 && button("Hand over", name, () => handOver(user, refresh));
    const held = courses > 0 && `Holds ${courses} ${courses === 1 ? "course" : "courses"}`;
    return row(name, badge("Disabled", "wrong"), held, hand, enable);
  }
  const link = button(invited ? "New link" : "Reset password", name, async () => {
    showLink(name, (await api(`api/users/${id}/link`, { method: "POST" })).url);
  });
  const disable = button("Disable", name, async () => {
    const consequence = "Their sign-ins, tokens and links stop working. Their quizzes and courses are kept.";
    if (await confirmed(`Disable ${name}?`, consequence, "Disable"))
      await change("PATCH", { disabled: true });
  });
  if (invited) {
    const withdraw = button("Withdraw", name, () => change("DELETE"));
    return row(name, badge("Invited", "warn"), null, link, courses ? disable : withdraw);
  }
  return row(name, null, null, link, disable);
}

/** @param {() => unknown} refresh Draws the whole page again. */
export async function showLecturers(refresh) {
  /** @type {User[]} */
  const users = await api("api/users");
  fill(
    $("#lecturers ul"),
    users.map((user) => lecturer(user, refresh)),
  );
}

/** @param {() => unknown} refresh */
export function invite(refresh) {
  const hint = "They sign in with it. Their email address works well; no mail is sent.";
  ask(
    "Invite a lecturer",
    field("Name", { name: "name", maxlength: 100 }, hint),
    "Make a link",
    async (body) => {
      const { name, url } = await api("api/users", { body });
      showLink(name, url);
      await refresh();
    },
  );
}
