import { startSession } from "../dashboard/start.js";
import { Draft } from "../editor/draft.js";
import { itemForm } from "../editor/form.js";
import { itemList } from "../editor/list.js";
import { liveEdits } from "../editor/live.js";
import { preview } from "../editor/preview.js";
import { Saving } from "../editor/saving.js";
import { sourceTab } from "../editor/source.js";
import { blankItem, kinds, learnKinds } from "../editor/specs.js";
import { downloadDialog, importSummary, whileReading } from "../editor/transfer.js";
import { pick, upload } from "../editor/uploads.js";
import { api } from "../lib/api.js";
import { confirmed, dialog, toast } from "../lib/dialog.js";
import { $, fill, h } from "../lib/dom.js";
import { latest } from "../lib/latest.js";

const id = /** @type {string} */ ($("#editor").dataset.quiz);
const [stored, listedKinds] = await Promise.all([api(`api/quizzes/${id}`), api("api/kinds")]);
learnKinds(listedKinds);

/** @type {HTMLInputElement} */
const title = $("#title");
/** @type {HTMLFieldSetElement} */
const formHost = $("#form");
const draft = new Draft(stored.origin !== null);
const saving = new Saving(id, draft, stored, report);
const source = sourceTab($("#source"), draft, saving);
const drawPreview = preview($("#preview"), draft);
const lookForLiveEdits = liveEdits($("#live"), id);
/** The entries that would go wrong in the lecture, as of the last save. @type {Set<number>} */
let doubtful = new Set();
const drawList = itemList($("#items"), draft, (entry) =>
  saving.unfinished.has(entry.item) ? "Unfinished" : doubtful.has(entry.id) ? "Check" : "",
);

const lookForConcerns = latest(async () => {
  const { entries } = draft.state;
  if (!saving.complete) return;
  /** @type {{item: number}[]} */
  const concerns = await api(`api/quizzes/${id}/concerns`).catch(() => []);
  doubtful = new Set(concerns.map(({ item }) => entries[item]?.id));
  drawList();
});

/** @param {import("../editor/saving.js").Status} status */
function report(status) {
  const trouble = $("#trouble");
  if (status instanceof Error) {
    $("#status").textContent = "Not saved yet";
    const signIn = status.status === 401 && h("a", { href: "quizzes", target: "_blank" }, "Sign in again");
    fill(
      trouble,
      signIn ? "You were signed out." : status.message,
      " Your changes are kept in this browser, and will be saved as soon as they can be. ",
      signIn,
    );
    return;
  }
  const unfinished =
    draft.source === null ? `item ${saving.firstUnfinished + 1} is unfinished` : "the source has mistakes";
  $("#status").textContent =
    status === "saving" ? "Saving…" : status === "unfinished" ? `Not all saved: ${unfinished}` : "Saved";
  if (status === "saving") return;
  if (status === "merged") toast("This quiz was also changed in another tab. Both sets of changes are kept.");
  fill(trouble);
  drawList();
  lookForConcerns(null);
  lookForLiveEdits();
}

/** @param {() => void} [chosen] */
function kindButtons(chosen) {
  const buttons = [...kinds.values()].map((kind) => {
    const onclick = () => {
      chosen?.();
      draft.insert([blankItem(kind)]);
      $("[name=title]", formHost).focus();
    };
    return h("button", { type: "button", class: "button", onclick }, kind.label);
  });
  return h("div", { class: "kinds" }, buttons);
}

/** @param {() => void} [chosen] */
function fileButtons(chosen) {
  const buttons = Object.entries({ "Slides from a PDF…": ".pdf", "A question bank…": "" }).map(
    ([label, accept]) => {
      const onclick = async () => {
        chosen?.();
        addFrom(await pick(accept));
      };
      return h("button", { type: "button", class: "button", onclick }, label);
    },
  );
  return h("div", { class: "stack" }, h("h3", null, "From a file"), h("div", { class: "kinds" }, buttons));
}

function drawForm() {
  const focused =
    formHost.contains(document.activeElement) && document.activeElement?.getAttribute("aria-label");
  const first = () =>
    h("div", { class: "stack" }, h("h2", null, "What is your first item?"), kindButtons(), fileButtons());
  fill(formHost, draft.current ? itemForm(draft, draft.current) : first());
  if (focused) $(`[aria-label="${CSS.escape(focused)}"]`, formHost)?.focus();
  $("#items [aria-current]")?.scrollIntoView({ block: "nearest" });
}

draft.watch((cause) => {
  if (title.value !== draft.state.title) title.value = draft.state.title;
  document.title = `${draft.state.title} · Showhands`;
  $("#undo").toggleAttribute("disabled", !draft.past.length);
  $("#redo").toggleAttribute("disabled", !draft.future.length);
  if ($("#forms").hidden) {
    if (cause !== "typed") source.open().catch(toast);
    return;
  }
  drawList();
  if (cause !== "typed") drawForm();
  drawPreview();
});

/** @param {"forms" | "source"} tab */
async function showTab(tab) {
  if (!$(`#${tab}`).hidden) return;
  if (tab === "source") {
    if (draft.source === null && !(await ready())) return;
    await source.open();
  } else if (!(await source.settled())) {
    const lost = "The forms show the quiz as it last was without mistakes. What you typed since is lost.";
    if (!(await confirmed("The source has mistakes", lost, "Discard them"))) return;
    draft.source = null;
    saving.changed();
  }
  for (const name of ["forms", "source"]) {
    $(`#${name}`).hidden = name !== tab;
    $(`#show-${name}`).setAttribute("aria-pressed", String(name === tab));
  }
  if (tab === "forms") draft.select(draft.state.selected);
}

/** Saves, or shows what stands in the way. */
async function ready() {
  if (!(await source.settled())) toast(new Error("Mend the mistakes in the source first."));
  else if (await saving.flush()) return true;
  else if (saving.firstUnfinished < 0) toast(new Error("Your changes could not be saved yet."));
  else {
    draft.select(saving.firstUnfinished);
    toast(new Error(`Finish or delete item ${saving.firstUnfinished + 1} first.`));
  }
  return false;
}

/** @param {File} file */
function addFrom(file) {
  whileReading(file.name, async (box) => {
    const result = await upload("api/editor/read", file);
    const done = h(
      "form",
      { method: "dialog", class: "actions" },
      h("button", { class: "button primary" }, "Done"),
    );
    if (result.format !== "PDF") {
      const clash = Object.keys(result.quiz.files).find(
        (name) => (draft.files[name] ?? result.quiz.files[name]) !== result.quiz.files[name],
      );
      if (clash)
        throw new Error(
          `This quiz already has another file called “${clash}”. Rename it in the file that you add.`,
        );
      Object.assign(draft.files, result.quiz.files);
      draft.insert(result.quiz.items);
      return [...importSummary(result), done];
    }
    if (!(await ready())) throw new Error("Finish the quiz's other items, then add the PDF again.");
    const items = await api("api/editor/pages", {
      body: { items: saving.quiz.items, pages: result.quiz.items },
    });
    draft.replace({ ...saving.quiz, items, files: result.quiz.files });
    box.close();
    toast("The slides are in. Select one, and add a question after it.");
    return null;
  });
}

/** @type {Record<string, () => unknown>} */
const actions = {
  undo: () => draft.undo(),
  redo: () => draft.redo(),
  "show-forms": () => showTab("forms"),
  "show-source": () => showTab("source"),
  download: async () => (await ready()) && downloadDialog(id),
  rehearse: async () => (await ready()) && startSession(id, { practice: true }),
  start: async () => (await ready()) && startSession(id),
  async copy() {
    const copy = await api(`api/quizzes/${id}/copy`, { method: "POST" });
    location.assign(new URL(`quizzes/${copy.id}?item=${draft.state.selected + 1}`, document.baseURI));
  },
  add() {
    const box = dialog(
      "Add an item",
      kindButtons(() => box.close()),
      fileButtons(() => box.close()),
      h(
        "p",
        { class: "hint" },
        "A new PDF replaces the earlier one. Your questions stay after the pages that they follow.",
      ),
    );
  },
};
for (const [name, act] of Object.entries(actions)) {
  $(`#${name}`)?.addEventListener("click", () => Promise.resolve(act()).catch(toast));
}
title.addEventListener("input", () => draft.retitle(title.value));
addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  const typing = /** @type {Element} */ (event.target).matches("textarea, input:not([type])");
  const key = event.key.toLowerCase();
  if (key === "s") saving.flush();
  else if (key === "z" && !typing) actions[event.shiftKey ? "redo" : "undo"]();
  else return;
  event.preventDefault();
});
addEventListener("focus", lookForLiveEdits);

if (saving.start()) toast("Changes that were not saved yet are back.");
else report("saved");
draft.select(Number(new URLSearchParams(location.search).get("item")) - 1 || 0);
if (draft.source !== null) showTab("source").catch(toast);
