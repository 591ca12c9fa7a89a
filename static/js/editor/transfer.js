/** Dialogs about quizzes coming in and going out. The quiz list and the editor share them. */

import { ApiError, api } from "../lib/api.js";
import { dialog, toast } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";

/** @typedef {{where: string, reason: string}} Remark */

const MOST_SHOWN = 500;
const FORMATS = {
  quiz: ["Quiz file", "Markdown with everything in it. A zip if it has images or data."],
  gift: ["GIFT", "Plain text for Moodle and many other tools."],
  moodle: ["Moodle XML", "For Moodle's question bank, with images."],
};

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} title @param {Remark[]} remarks */
export function remarkList(title, remarks) {
  if (!remarks.length) return null;
  const lines = remarks
    .slice(0, MOST_SHOWN)
    .map(({ where, reason }) => h("li", null, where && h("strong", null, `${where}: `), reason));
  const rest = remarks.length - lines.length;
  return h(
    "div",
    { class: "field" },
    h("h3", null, title),
    h(
      "ul",
      { class: "remark-list", tabindex: 0, "aria-label": title },
      lines,
      rest > 0 && h("li", null, `And ${rest} more.`),
    ),
  );
}

/** @param {{format: string, found: number, imported: number, skipped: Remark[], warnings: Remark[]}} result */
export function importSummary({ format, found, imported, skipped, warnings }) {
  const figures = Object.entries({ found, imported, skipped: skipped.length });
  return [
    h("p", { class: "muted" }, `Read as ${format === "quiz" ? "a quiz file" : format}.`),
    h(
      "p",
      { class: "figures" },
      figures.map(([name, count]) => h("span", null, h("strong", null, count), ` ${name} `)),
    ),
    remarkList("Skipped", skipped),
    remarkList("Worth a look", warnings),
  ];
}

/** @param {unknown} error */
export function refusal(error) {
  const remarks = error instanceof ApiError && error.body?.remarks;
  return remarks
    ? remarkList("What to mend", remarks)
    : h("p", { class: "notice wrong" }, /** @type {Error} */ (error).message);
}

/**
 * Shows a dialog while a file is read, and then what `work` returns or why it failed.
 * @param {string} name @param {(box: HTMLDialogElement) => Promise<import("../lib/dom.js").Child>} work
 */
export async function whileReading(name, work) {
  const body = h(
    "div",
    { class: "stack", role: "status" },
    h("progress", { "aria-label": "Reading" }),
    "Reading…",
  );
  const box = dialog(name, body);
  try {
    fill(body, await work(box));
  } catch (error) {
    fill(body, h("p", null, "Nothing was imported."), refusal(error));
  }
}

/** @param {string} id */
export function downloadDialog(id) {
  const choices = Object.entries(FORMATS).map(([format, [label, about]]) => {
    const losses = h("div");
    api(`api/quizzes/${id}/losses?format=${format}`).then((found) => {
      if (found.length)
        fill(
          losses,
          h(
            "details",
            null,
            h("summary", null, `${counted(found.length, "thing")} that ${label} cannot carry`),
            remarkList("Left out", found),
          ),
        );
    }, toast);
    const link = h(
      "a",
      { class: "button", download: true, href: `api/quizzes/${id}/download?format=${format}` },
      label,
    );
    return h("div", { class: "download" }, link, h("p", { class: "hint" }, about), losses);
  });
  dialog("Download", choices);
}
