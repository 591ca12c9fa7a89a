import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";

/** @param {string} path @param {File} file */
export function upload(path, file) {
  const body = new FormData();
  body.append("file", file);
  return api(path, { body });
}

/**
 * Stores an image or a table, and adds it to the quiz's files. A file that the quiz file names and
 * lacks keeps its name.
 * @param {File} file @param {"images" | "tables"} sort @param {Record<string, string>} files
 * @returns {Promise<string>} Its name in the quiz.
 */
export async function attach(file, sort, files) {
  const { name, hash } = await upload(`api/editor/${sort}`, file);
  files[name] = hash;
  return name;
}

/** Asks for a file. It never resolves if the dialog is cancelled. @param {string} accept @returns {Promise<File>} */
export function pick(accept = "") {
  return new Promise((resolve) => {
    const input = h("input", {
      type: "file",
      accept,
      onchange: () => input.files?.[0] && resolve(input.files[0]),
    });
    input.click();
  });
}

/**
 * Calls `take` with each file that is dropped on an element, or pasted into it.
 * @param {HTMLElement} element @param {(file: File) => unknown} take
 */
export function takeFiles(element, take) {
  /** @param {Event} event @param {DataTransfer | null} carried */
  async function taken(event, carried) {
    element.classList.remove("dropping");
    if (!carried?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    for (const file of [...carried.files]) await take(file);
  }
  element.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    element.classList.add("dropping");
  });
  element.addEventListener("dragleave", () => element.classList.remove("dropping"));
  element.addEventListener("drop", (event) => taken(event, event.dataTransfer));
  element.addEventListener("paste", (event) => {
    // Word and PowerPoint put a picture of the copied text beside the text itself.
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!text || text === event.clipboardData?.files[0]?.name) taken(event, event.clipboardData);
  });
}
