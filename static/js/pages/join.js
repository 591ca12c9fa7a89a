import { api } from "../lib/api.js";
import { $, fill, h } from "../lib/dom.js";

/** @type {HTMLInputElement} */
const field = $("#code");
const problem = $("#problem");

field.addEventListener("input", () => {
  fill(problem);
  field.removeAttribute("aria-invalid");
});

$("form").addEventListener("submit", async (event) => {
  event.preventDefault();
  // People also paste the whole join link.
  const code = field.value
    .replace(/^.*\/j\/|\/\s*$/g, "")
    .trim()
    .toLowerCase();
  const page = `j/${encodeURIComponent(code)}`;
  try {
    if (!code) throw new Error("Type the session id that your lecturer shows.");
    await api("api/join", { body: { code } });
    location.assign(new URL(page, document.baseURI));
  } catch (/** @type {any} */ error) {
    const early = [403, 404].includes(error.status);
    fill(problem, error.message, early && [" ", h("a", { href: page }, "Wait for it to open")]);
    field.setAttribute("aria-invalid", "true");
    field.focus();
  }
});
