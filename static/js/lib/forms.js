import { $, fill } from "./dom.js";

/**
 * Runs `action` with a form's fields when it is submitted, one run at a time. A failure is shown in the
 * form's alert, and what was typed stays.
 * @param {HTMLFormElement} form @param {(fields: Record<string, string>) => Promise<unknown>} action
 */
export function onSubmit(form, action) {
  const problem = $("[role=alert]", form);
  form.addEventListener("input", () => fill(problem));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    fill(problem);
    try {
      await action(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form))));
    } catch (/** @type {any} */ error) {
      fill(problem, error.message);
    } finally {
      form.ariaBusy = "false";
    }
  });
}
