import { api } from "../lib/api.js";
import { confirmed, dialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { counted } from "../lib/results.js";

const MOST_ROWS = 100;

/**
 * Who has joined. Names and answers are private, so they are listed only on an uncovered console.
 * @param {string} session @param {boolean} uncovered
 */
export async function showPeople(session, uncovered) {
  const path = `api/sessions/${session}/participants`;
  /** @type {{id: string, nickname: string, name: string | null, answer: any}[]} */
  let people = await api(path);
  const search = h("input", { type: "search", placeholder: "Find", "aria-label": "Find", oninput: draw });
  const [rows, total] = [h("tbody"), h("p", { class: "hint", role: "status" })];
  const problem = h("p", { class: "notice wrong", role: "alert" });

  /** @param {(typeof people)[number]} person */
  const described = ({ nickname, name, answer }) =>
    uncovered ? [name ? `${name} (${nickname})` : nickname, String(answer ?? "")] : [nickname];

  /** @param {(typeof people)[number]} person */
  async function remove(person) {
    const consequence = "Their answers in this session are deleted, and their phone can no longer take part.";
    if (!(await confirmed(`Remove ${person.nickname}?`, consequence, "Remove"))) return;
    try {
      await api(`${path}/${person.id}`, { method: "DELETE" });
      people = people.filter((other) => other !== person);
      draw();
      search.focus();
    } catch (/** @type {any} */ error) {
      problem.textContent = error.message;
    }
  }

  function draw() {
    const sought = search.value.trim().toLowerCase();
    const found = people.filter((person) => described(person).join(" ").toLowerCase().includes(sought));
    total.textContent = [
      `${counted(found.length, "participant")}.`,
      found.length > MOST_ROWS ? `The first ${MOST_ROWS} are listed.` : "",
      uncovered ? "" : "Uncover the console to see names and answers.",
    ].join(" ");
    fill(
      rows,
      found.slice(0, MOST_ROWS).map((person) => {
        const label = `Remove ${person.nickname}`;
        const button = h(
          "button",
          { class: "button small danger", "aria-label": label, onclick: () => remove(person) },
          "Remove",
        );
        return h(
          "tr",
          null,
          described(person).map((text) => h("td", null, text)),
          h("td", { class: "number" }, button),
        );
      }),
    );
  }

  const headings = ["Participant", ...(uncovered ? ["Current answer"] : [])].map((text) =>
    h("th", null, text),
  );
  const head = h(
    "thead",
    null,
    h("tr", null, headings, h("th", null, h("span", { class: "sr-only" }, "Remove"))),
  );
  dialog("People", search, total, problem, h("table", { class: "table people" }, head, rows));
  draw();
}
