/** Boxes for Markdown, and the buttons that write it for those who have never seen any. */

import { toast } from "../lib/dialog.js";
import { $, h } from "../lib/dom.js";
import { attach, pick, takeFiles } from "./uploads.js";

/** @typedef {Record<string, string>} Files */

const MARKS = [
  { label: "Bold", mark: "**", sample: "bold", key: "b" },
  { label: "Italic", mark: "*", sample: "italic", key: "i" },
  { label: "Formula", mark: "$", sample: "x^2", key: "" },
  { label: "Code", mark: "`", sample: "code", key: "" },
];

/**
 * A box that grows with its text, and takes pasted and dropped images.
 * @param {string} value @param {(value: string) => void} set @param {Files} files
 * @param {Record<string, any>} attrs With `data-line`, Enter moves on to the next box.
 */
export function textBox(value, set, files, attrs = {}) {
  const box = h("textarea", { rows: 1, class: "markdown", ...attrs }, value);
  const grow = () => {
    if (CSS.supports("field-sizing", "content")) return;
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight + 2}px`;
  };
  requestAnimationFrame(grow);
  box.addEventListener("input", () => {
    grow();
    set(box.value);
  });
  box.addEventListener("keydown", (event) => {
    const mark = (event.ctrlKey || event.metaKey) && MARKS.find(({ key }) => key === event.key);
    if (mark) surround(box, mark);
    else if (event.key === "Enter" && !event.shiftKey && !event.isComposing && "line" in box.dataset)
      moveOn(box);
    else if (event.key === "Enter" && !event.isComposing && endsProse(box)) write(box, "  \n", "", "");
    else return;
    event.preventDefault();
  });
  box.addEventListener("paste", (event) => {
    const text = (event.clipboardData?.getData("text/plain") ?? "").replaceAll("\r", "");
    // A line that goes on in lower case was only wrapped.
    const broken = text.replace(/(\S) ?\n(?=[^\s\p{Ll}])/gu, "$1  \n");
    if (broken === text || text.includes("```") || inCode(box)) return;
    event.preventDefault();
    write(box, broken, "", "");
  });
  takeFiles(box, (file) => addImage(box, file, files));
  return box;
}

/** The buttons, which act on the box in `form` that last had the focus. @param {HTMLElement} form @param {Files} files */
export function toolbar(form, files) {
  /** @type {HTMLTextAreaElement | null} */
  let last = null;
  form.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLTextAreaElement) last = target;
  });
  const box = () =>
    last?.isConnected ? last : /** @type {HTMLTextAreaElement} */ (form.querySelector("[name=prompt]"));
  /** @param {string} label @param {() => void} onclick */
  const button = (label, onclick) =>
    h("button", { type: "button", class: "button small quiet", onclick }, label);
  takeFiles(form, (file) => addImage(box(), file, files));
  return h(
    "div",
    { class: "toolbar", role: "group", "aria-label": "Formatting" },
    MARKS.map((mark) => button(mark.label, () => surround(box(), mark))),
    button("Image", async () => addImage(box(), await pick("image/*"), files)),
  );
}

/**
 * Whether the caret follows words outside code. Markdown breaks such a line only after two spaces.
 * @param {HTMLTextAreaElement} box
 */
function endsProse(box) {
  return /[^\s`] ?$/.test(box.value.slice(0, box.selectionStart)) && !inCode(box);
}

/** @param {HTMLTextAreaElement} box */
function inCode(box) {
  return box.value.slice(0, box.selectionStart).split("```").length % 2 === 0;
}

/** @param {HTMLTextAreaElement} box */
function moveOn(box) {
  const list = box.closest(".rows");
  const boxes = [...(list ?? box.closest(".item-form") ?? document).querySelectorAll("textarea")];
  const next = boxes[boxes.indexOf(box) + 1];
  if (next) next.focus();
  else if (list) $(".add", list)?.click();
}

/**
 * Replaces the selection, and selects `middle`, ready to be typed over.
 * @param {HTMLTextAreaElement} box @param {string} before @param {string} middle @param {string} after
 */
function write(box, before, middle, after) {
  const start = box.selectionStart + before.length;
  box.focus();
  // Unlike setRangeText, this keeps the box's own undo.
  if (document.activeElement !== box || !document.execCommand("insertText", false, before + middle + after)) {
    box.setRangeText(before + middle + after);
    box.dispatchEvent(new Event("input"));
  }
  box.setSelectionRange(start, start + middle.length);
}

/** @param {HTMLTextAreaElement} box @param {{mark: string, sample: string}} how */
function surround(box, { mark, sample }) {
  const selected = box.value.slice(box.selectionStart, box.selectionEnd);
  const [, lead, text, trail] = /** @type {string[]} */ (selected.match(/^(\s*)(.*?)(\s*)$/s));
  if (mark === "`" && text.includes("\n")) write(box, "\n```\n", selected, "\n```\n");
  else if (mark === "*" && /[\w)]$/.test(box.value.slice(0, box.selectionStart) + lead))
    write(box, "<i>", text || sample, `</i>${trail}`);
  else write(box, lead + mark, text || sample, mark + trail);
}

/** @param {HTMLTextAreaElement} box @param {File} file @param {Files} files */
async function addImage(box, file, files) {
  try {
    const name = await attach(file, "images", files);
    const named = [...box.value.matchAll(/!\[[^\]]*\]\(<?([^)>]*)>?\)/g)].map((match) => match[1]);
    const lacking = named.find((each) => !files[each] && each.split("/").pop() === file.name);
    if (lacking) {
      files[lacking] = files[name];
      box.dispatchEvent(new Event("input"));
      return;
    }
    const apart = !("line" in box.dataset) && /[^\n]$/.test(box.value.slice(0, box.selectionStart));
    write(box, `${apart ? "\n\n" : ""}![`, "Describe the image", `](${name})`);
  } catch (error) {
    toast(error);
  }
}
