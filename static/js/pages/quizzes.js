import { startSession } from "../dashboard/start.js";
import { counted, downloadDialog, importSummary, refusal, whileReading } from "../editor/transfer.js";
import { pick, takeFiles, upload } from "../editor/uploads.js";
import { api } from "../lib/api.js";
import { confirmed, dialog, toast } from "../lib/dialog.js";
import { $, fill, h } from "../lib/dom.js";

/** @typedef {{id: string, title: string, item_count: number, updated_at: number, origin: string | null}} Listed */
/** @typedef {{item: number, reason: string}} Concern */

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** @param {string} label @param {() => unknown} act @param {Record<string, any>} [attrs] */
const button = (label, act, attrs) =>
  h(
    "button",
    { type: "button", class: "button", onclick: () => Promise.resolve(act()).catch(toast), ...attrs },
    label,
  );

async function draw() {
  /** @type {{quizzes: Listed[], problems: string[]}} */
  const { quizzes, problems } = await api("api/quizzes");
  const rows = quizzes.map(row);
  fill(
    $("#problems"),
    problems.map((problem) => h("p", { class: "notice wrong lines" }, problem)),
  );
  fill(
    $("#quizzes"),
    rows.map(({ element }) => element),
  );
  $("#quizzes").hidden = !rows.length;
  $("#none").hidden = rows.length > 0;
  warnInTurn(rows);
}

/** One quiz at a time, since each may run all its experiments. @param {ReturnType<typeof row>[]} rows */
async function warnInTurn(rows) {
  for (const { element, warn } of rows) if (element.isConnected) await warn();
}

/** @param {Listed} quiz */
function row(quiz) {
  const { id, title, origin } = quiz;
  const warning = h("span");
  const changed = origin ?? `changed ${DAY.format(quiz.updated_at * 1000)}`;
  const element = h(
    "li",
    null,
    h(
      "div",
      null,
      h("h2", null, h("a", { href: `quizzes/${id}` }, title || "Untitled quiz")),
      h("p", { class: "hint" }, `${counted(quiz.item_count, "item")} · ${changed} `, warning),
    ),
    h(
      "div",
      { class: "actions" },
      button("More…", () => more(quiz), { class: "button quiet", "aria-label": `More for ${title}` }),
      h(
        "a",
        { class: "button", href: `quizzes/${id}`, "aria-label": `${origin ? "View" : "Edit"} ${title}` },
        origin ? "View" : "Edit",
      ),
      button("Rehearse", () => startSession(id, { practice: true }), { "aria-label": `Rehearse ${title}` }),
      button("Start", () => startSession(id), { class: "button primary", "aria-label": `Start ${title}` }),
    ),
  );
  async function warn() {
    /** @type {Concern[]} */
    const concerns = await api(`api/quizzes/${id}/concerns`).catch(() => []);
    const count = new Set(concerns.map(({ item }) => item)).size;
    const line = (/** @type {Concern} */ { item, reason }) =>
      h("li", null, h("a", { href: `quizzes/${id}?item=${item + 1}` }, `Item ${item + 1}`), `: ${reason}`);
    const explain = () =>
      dialog("Check before the lecture", h("ul", { class: "remark-list" }, concerns.map(line)));
    fill(
      warning,
      count > 0 &&
        button(`Check ${counted(count, "item")} before the lecture`, explain, { class: "badge warn" }),
    );
  }
  return { element, warn };
}

/** @param {Listed} quiz */
function more({ id, title, origin }) {
  /** @param {string} label @param {() => unknown} act @param {Record<string, any>} [attrs] */
  const choice = (label, act, attrs) => button(label, () => Promise.resolve(box.close()).then(act), attrs);
  async function remove() {
    if (!(await confirmed(`Delete “${title}”?`, "Its sessions and their reports stay.", "Delete"))) return;
    await api(`api/quizzes/${id}`, { method: "DELETE" });
    await draw();
  }
  const box = dialog(
    title,
    choice("Download…", () => downloadDialog(id)),
    choice("Make a copy", () => api(`api/quizzes/${id}/copy`, { method: "POST" }).then(draw)),
    !origin && choice("Delete…", remove, { class: "button danger" }),
  );
}

/** @param {any} result */
function imported(result) {
  draw().catch(toast);
  const shuffle = async () => {
    await api(`api/quizzes/${result.id}/shuffle`, { method: "POST" });
    fill(offer, "The options are shuffled, and the keys moved with them.");
  };
  const offer = h(
    "div",
    { class: "notice accent page-head" },
    `The right answer is nearly always ${result.key_position}, which a class soon notices.`,
    button("Shuffle the options", shuffle, { class: "button small" }),
  );
  const open = h("a", { class: "button primary", href: `quizzes/${result.id}` }, "Open the quiz");
  const close = h("button", { class: "button" }, "Done");
  return [
    ...importSummary(result),
    result.key_position && offer,
    h("form", { method: "dialog", class: "actions" }, close, open),
  ];
}

/** @param {File} file */
const importFile = (file) => whileReading(file.name, async () => imported(await upload("api/quizzes", file)));

function paste() {
  const sample = "Which model has no training step?\nA. SVR\nB. KNN *\nC. GMR";
  const text = h("textarea", { rows: 12, placeholder: sample, "aria-label": "Questions", autofocus: true });
  const mistakes = h("div", { role: "alert" });
  async function send() {
    try {
      const result = await upload("api/quizzes", new File([text.value], "Pasted questions.txt"));
      fill(body, imported(result));
    } catch (error) {
      fill(mistakes, refusal(error));
    }
  }
  const body = h(
    "div",
    { class: "stack" },
    h(
      "p",
      { class: "hint" },
      "From slides, a document or a spreadsheet, or as GIFT, Aiken or Moodle XML. Mark right options with * or ✓.",
    ),
    text,
    mistakes,
    h("div", { class: "actions" }, button("Import", send, { class: "button primary" })),
  );
  dialog("Paste questions", body);
}

$("#upload").addEventListener("click", async () => importFile(await pick()));
$("#paste").addEventListener("click", paste);
$("#new").addEventListener("click", () =>
  api("api/quizzes/new", { method: "POST" }).then(
    ({ id }) => location.assign(new URL(`quizzes/${id}`, document.baseURI)),
    toast,
  ),
);
takeFiles($("main"), importFile);
addEventListener("pageshow", () => draw().catch(toast));
