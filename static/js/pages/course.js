import { api } from "../lib/api.js";
import { toast } from "../lib/dialog.js";
import { $ } from "../lib/dom.js";
import { latest } from "../lib/latest.js";
import { perform, reloadWith, wireButtons } from "../reports/calls.js";
import { localiseDates } from "../reports/dates.js";

const { course } = $("[data-course]").dataset;
const path = `api/courses/${course}`;

localiseDates();
wireButtons(course);

/** @type {HTMLFormElement} */
const terms = $("#terms");
const save = latest((/** @type {object} */ body) =>
  api(path, { method: "PATCH", body }).then(
    () => toast("Saved."),
    (error) => toast(error),
  ),
);
terms.addEventListener("change", () => {
  const form = new FormData(terms);
  save({ ask: form.get("ask") || null, revision: form.has("revision") });
});

/** @type {HTMLInputElement} */
const roster = $("#roster");
roster.addEventListener("change", async () => {
  const [file] = roster.files ?? [];
  if (!file) return;
  const body = new FormData();
  body.append("file", file);
  try {
    const { students, warning } = await api(`${path}/roster`, { method: "PUT", body });
    reloadWith(`The roster has ${students} student${students === 1 ? "" : "s"}. ${warning ?? ""}`.trim());
  } catch (error) {
    $("#roster-problem").textContent = `${file.name}: ${/** @type {Error} */ (error).message}`;
  }
  roster.value = "";
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.dataset.claim) return;
  event.preventDefault();
  const body = { [form.dataset.claim]: new FormData(form).get("student") };
  perform({ path: `${path}/claims`, body, done: "Saved." });
});
