import { invite, showLecturers } from "../account/lecturers.js";
import { ask, badge, button, field, none, row, showSecret, when } from "../account/parts.js";
import { api } from "../lib/api.js";
import { confirmed, toast } from "../lib/dialog.js";
import { $, fill, h } from "../lib/dom.js";

/**
 * @typedef {{id: string, kind: string, label: string, code: string | null, created_at: number,
 *   expires_at: number | null, current: boolean}} Credential
 * @typedef {{id: string, name: string}} Person
 * @typedef {{id: string, code: string, owner: string, mine: boolean, assistants: Person[]}} Course
 */

const TOKENS = ["api", "metrics"];
/** @type {Record<string, string>} */
const KINDS = {
  api: "Unnamed token",
  metrics: "Metrics token",
  console: "Paired phone",
  projector: "Projector link",
  pairing: "Unused pairing code",
  password: "Unused password link",
};

/** @param {string} path */
const remove = (path) => api(path, { method: "DELETE" }).then(refresh);

/** @param {Credential} credential */
function credential({ id, kind, label, code, created_at, expires_at, current }) {
  const title = kind === "console" ? `${KINDS[kind]} (${label})` : label || KINDS[kind];
  const hint = [code, `Made ${when(created_at)}`, expires_at && `Ends ${when(expires_at)}`];
  const revoke = button("Revoke", title, async () => {
    const consequence = "Scripts that use it stop working.";
    if (TOKENS.includes(kind) && !(await confirmed(`Revoke “${title}”?`, consequence, "Revoke"))) return;
    await remove(`api/account/credentials/${id}`);
  });
  return row(
    title,
    current && badge("This browser", "right"),
    hint.filter(Boolean).join(" · "),
    !current && revoke,
  );
}

/** @param {Course} course @param {string} me */
function course({ id, code, owner, mine, assistants }, me) {
  const path = `api/courses/${id}/assistants`;
  if (!mine) {
    const leave = button("Leave", code, async () => {
      const consequence = `Only ${owner} can add you again.`;
      if (await confirmed(`Leave ${code}?`, consequence, "Leave")) await remove(`${path}/${me}`);
    });
    return [row(code, null, `You assist ${owner}`, leave)];
  }
  const add = button("Add an assistant", code, () => {
    const name = field("Their account's name", { name: "name", maxlength: 100 });
    ask(`Add an assistant to ${code}`, name, "Add", (body) => api(path, { body }).then(refresh));
  });
  const helping = assistants.map(({ id: assistant, name }) => {
    const promote = button("Hand over", `${code} to ${name}`, async () => {
      const consequence = "They become its owner, and you an assistant. Your quizzes stay yours.";
      if (await confirmed(`Hand ${code} over to ${name}?`, consequence, "Hand over"))
        await api(`api/courses/${id}/handover`, { body: { name } }).then(refresh);
    });
    const drop = button("Remove", `${name} from ${code}`, () => remove(`${path}/${assistant}`));
    const line = row(name, badge("Assistant"), null, promote, drop);
    line.className = "assistant";
    return line;
  });
  return [row(code, null, null, add), ...helping];
}

async function refresh() {
  /** @type {Person & {courses: Course[], credentials: Credential[]}} */
  const { id, name, courses, credentials } = await api("api/account");
  const tokens = credentials.filter(({ kind }) => TOKENS.includes(kind));
  fill($("#name"), name);
  fill(
    $("#courses ul"),
    courses.flatMap((one) => course(one, id)),
    !courses.length && none("None yet. Starting a session under a new session id makes a course."),
  );
  fill($("#signins ul"), credentials.filter((one) => !tokens.includes(one)).map(credential));
  fill($("#tokens ul"), tokens.map(credential), !tokens.length && none("None yet."));
  if ($("#lecturers")) await showLecturers(refresh);
}

$("#rename").onclick = () => {
  const name = field(
    "Name",
    { name: "name", value: $("#name").textContent, maxlength: 100 },
    "You sign in with it.",
  );
  ask("Change your name", name, "Save", (body) =>
    api("api/account", { method: "PATCH", body }).then(refresh),
  );
};

$("#password").onclick = () => {
  const { shortest } = $(".account").dataset;
  const fields = [
    h("input", { hidden: true, autocomplete: "username", value: $("#name").textContent }),
    field("Current password", { name: "current", type: "password", autocomplete: "current-password" }),
    field(
      "New password",
      { name: "password", type: "password", autocomplete: "new-password", minlength: shortest },
      `At least ${shortest} characters. Your other browsers and paired phones are signed out.`,
    ),
  ];
  ask("Change your password", fields, "Save", async (body) => {
    await api("api/account/password", { body });
    toast("Your password is changed.");
    await refresh();
  });
};

$("#new-token").onclick = () => {
  ask(
    "New API token",
    field("What is it for?", { name: "label", maxlength: 100 }),
    "Make it",
    async (body) => {
      const { token } = await api("api/account/tokens", { body });
      showSecret("Your token", "Copy it now. It is not shown again.", token);
      await refresh();
    },
  );
};

$("#sign-out").onclick = () => {
  api("api/signout", { method: "POST" }).then(
    () => location.assign(new URL("signin", document.baseURI)),
    toast,
  );
};

$("#invite")?.addEventListener("click", () => invite(refresh));
refresh().catch(toast);
