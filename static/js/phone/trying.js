import { sendDraft } from "../inputs/parts.js";
import { say } from "../lib/changes.js";
import { fill, h } from "../lib/dom.js";
import { itemView } from "./item.js";

/**
 * An item to try again: first with its key hidden, then revealed beside the attempt. Nothing is saved.
 * @param {HTMLElement} host @param {any} question The item's view before the reveal.
 * @param {(value: any) => Promise<any>} reveal Gives the revealed view, with `me` if it was graded.
 * @param {string} [session]
 */
export function trying(host, question, reveal, session) {
  const stage = h("div", { class: "trying" });
  const problem = h("p", { class: "notice wrong", role: "alert" });
  const button = h("button", { class: "button", onclick: check }, "Show the answer");
  /** @type {any} */
  let value = null;
  const item = itemView(stage, {
    session,
    submit(_, given) {
      value = given;
      say(button, "Check my answer", "button primary");
      item.update(question, { value });
    },
  });

  async function check() {
    sendDraft(stage);
    try {
      const view = await reveal(value);
      const { answer = value, score } = view.me ?? {};
      await item.update(view, { value: answer, score });
      stage.classList.toggle("marked", score != null);
      const again = () => trying(host, question, reveal, session);
      problem.remove();
      button.replaceWith(h("button", { class: "button", onclick: again }, "Try again, key hidden"));
      stage.querySelector("h1")?.focus({ preventScroll: true });
      scrollTo(0, 0);
    } catch (/** @type {any} */ error) {
      say(problem, error.message);
    }
  }

  fill(host, stage, question.phase === "open" && [problem, button]);
  item.update(question);
}
