import { api } from "../lib/api.js";
import { dialog, toast } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";

const REHEARSERS = 40;
const MODES = [
  ["live", "Live lecture", "You open each question, and everyone answers together."],
  ["paced", "Self-paced", "Students work through the quiz by themselves."],
  ["practice", "Rehearse", `Try it alone, with ${REHEARSERS} simulated students. It counts for no course.`],
];

/** @param {string} label @param {HTMLElement} control @param {string} [hint] */
const field = (label, control, hint) =>
  h("label", { class: "field" }, h("span", null, label), control, hint && h("span", { class: "hint" }, hint));

/** @param {HTMLElement} control @param {string} label @param {string} hint */
const check = (control, label, hint) =>
  h(
    "label",
    { class: "check" },
    control,
    h("span", null, h("strong", null, label), h("span", { class: "hint" }, hint)),
  );

/** @param {string[][]} choices Pairs of a value and its label. */
const menu = (choices) =>
  h(
    "select",
    null,
    choices.map(([value, label]) => h("option", { value }, label)),
  );

/** @param {{quiz: any, practice?: boolean}} body */
async function begin(body) {
  const { id } = await api("api/sessions", { body });
  // The console has a Rehearse button, so a failure here loses nothing.
  if (body.practice)
    await api(`api/sessions/${id}/rehearsal`, { body: { students: REHEARSERS } }).catch(toast);
  location.assign(new URL(`sessions/${id}`, document.baseURI));
}

/**
 * Asks how to run a quiz, starts the session and goes to its console. A rehearsal needs no asking.
 * @param {string | number | null} quiz Null for a session that only collects questions.
 * @param {{practice?: boolean}} [how]
 */
export async function startSession(quiz, { practice = false } = {}) {
  if (practice) return begin({ quiz, practice }).catch(toast);
  /** @type {string[]} */
  const courses = await api("api/courses").then(
    (list) => list.map((/** @type {{code: string}} */ course) => course.code),
    () => [],
  );

  const modes = MODES.map(([value], index) =>
    h("input", { type: "radio", name: "mode", value, checked: !index }),
  );
  const code = h("input", {
    autofocus: true,
    autocapitalize: "none",
    autocomplete: "off",
    spellcheck: "false",
    placeholder: "Leave empty for a generated one",
  });
  const suggestions = courses.slice(0, 8).map((known) => {
    function onclick() {
      code.value = known;
      arrange();
    }
    return h("button", { type: "button", class: "button small", onclick }, known);
  });
  const course = menu([...courses.map((known) => [known, known]), ["", "None"]]);
  const deadline = h("input", { type: "datetime-local" });
  const reveal = menu([
    ["answer", "After each answer (for practice)"],
    ["end", "When the session ends (for credit)"],
  ]);
  const named = menu([
    ["", "As the course does (anonymous unless you changed it)"],
    ["false", "Anonymous"],
    ["true", "Named"],
  ]);
  const identity = field("Students answer", named);
  const suggested = h(
    "div",
    { class: "row" },
    courses.length > 0 && h("span", { class: "hint" }, "Your courses"),
    suggestions,
  );
  const joining = h(
    "div",
    { class: "field" },
    field("Session id", code, "What students type. Use the same one all term, such as appliedml2020."),
    suggested,
  );
  const pacing = h(
    "div",
    { class: "stack" },
    courses.length > 0 && field("Course", course),
    field("Deadline", deadline, "Optional. In this computer's time zone."),
    field("Show the right answers", reveal),
  );
  const problem = h("div", { class: "notice wrong stack", role: "alert" });
  const start = h("button", { class: "button primary" }, "Start");
  const mode = () => modes.find((radio) => radio.checked)?.value;

  function arrange() {
    joining.hidden = mode() !== "live";
    pacing.hidden = mode() !== "paced";
    identity.hidden = mode() === "practice" || quiz === null;
    fill(problem);
  }

  function request() {
    if (mode() === "practice") return { quiz, practice: true };
    const common = { quiz, named: named.value ? named.value === "true" : undefined };
    if (mode() === "live") return { ...common, code: code.value.trim() || undefined };
    const until = deadline.value ? new Date(deadline.value).getTime() / 1000 : null;
    return { ...common, course: course.value || undefined, paced: { deadline: until, reveal: reveal.value } };
  }

  /** @param {{replace?: true}} [extra] */
  async function submit(extra) {
    if (start.disabled) return;
    start.disabled = true;
    try {
      await begin({ ...request(), ...extra });
      box.close();
    } catch (/** @type {any} */ error) {
      const live = error.body?.live;
      fill(
        problem,
        h("p", null, live ? `A session is still running under ${code.value.trim()}.` : error.message),
        live &&
          h(
            "p",
            { class: "row" },
            h(
              "button",
              { type: "button", class: "button", onclick: () => submit({ replace: true }) },
              "End it and start this one",
            ),
            h("a", { class: "button", href: `sessions/${live}` }, "Go to it"),
          ),
      );
      start.disabled = false;
    }
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    submit();
  }

  const choices = MODES.map(([, label, hint], index) => check(modes[index], label, hint));
  const form = h(
    "form",
    { class: "stack", onsubmit, oninput: arrange },
    quiz === null
      ? h(
          "p",
          { class: "muted" },
          "Students ask and upvote questions, for as many days as you like. You can also ask on the spot.",
        )
      : h("fieldset", null, h("legend", { class: "sr-only" }, "How to run it"), choices),
    joining,
    pacing,
    identity,
    problem,
    h("div", { class: "actions" }, start),
  );
  arrange();
  const box = dialog(quiz === null ? "Start a Q&A" : "Start a session", form);
}
