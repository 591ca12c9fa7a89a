import { api } from "../lib/api.js";
import { confirmed } from "../lib/dialog.js";
import { $, fill } from "../lib/dom.js";
import { ask, badge, button, field, row, showSecret } from "./parts.js";

/** @typedef {{id: string, name: string, is_owner: boolean, disabled: boolean, invited: boolean}} User */

/** @param {string} name @param {string} url */
function showLink(name, url) {
  showSecret(
    `Link for ${name}`,
    "Send it to them privately. It lets them choose a password, once, within 7 days.",
    url,
  );
}

/** @param {User} user */
function lecturer({ id, name, is_owner, disabled, invited }) {
  if (is_owner) return row(name, badge("Owner", "accent"), null);
  /** @param {string} method @param {object} [body] */
  const change = (method, body) => api(`api/users/${id}`, { method, body }).then(showLecturers);
  if (disabled) {
    const enable = button("Enable", name, () => change("PATCH", { disabled: false }));
    return row(name, badge("Disabled", "wrong"), null, enable);
  }
  const link = button(invited ? "New link" : "Reset password", name, async () => {
    showLink(name, (await api(`api/users/${id}/link`, { method: "POST" })).url);
  });
  if (invited) {
    const withdraw = button("Withdraw", name, () => change("DELETE"));
    return row(name, badge("Invited", "warn"), null, link, withdraw);
  }
  const disable = button("Disable", name, async () => {
    const consequence = "Their sign-ins, tokens and links stop working. Their quizzes and courses are kept.";
    if (await confirmed(`Disable ${name}?`, consequence, "Disable"))
      await change("PATCH", { disabled: true });
  });
  return row(name, null, null, link, disable);
}

export async function showLecturers() {
  fill($("#lecturers ul"), (await api("api/users")).map(lecturer));
}

export function invite() {
  const hint = "They sign in with it. Their email address works well; no mail is sent.";
  ask(
    "Invite a lecturer",
    field("Name", { name: "name", maxlength: 100 }, hint),
    "Make a link",
    async (body) => {
      const { name, url } = await api("api/users", { body });
      showLink(name, url);
      await showLecturers();
    },
  );
}
