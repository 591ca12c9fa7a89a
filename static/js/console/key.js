import { sendDraft } from "../inputs/parts.js";
import { dialog, toast } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { input } from "../lib/kinds.js";

/**
 * Sets an item's key by answering it as a student would.
 * @param {any} item @param {boolean} hasKey @param {import("../lib/steering.js").Steering} commands
 */
export async function chooseKey(item, hasKey, commands) {
  const { mount } = await input(item.kind);
  /** @type {any} */
  let value = null;
  const place = h("div");
  const problem = h("p", { class: "notice wrong", role: "alert" });

  /** @param {boolean} also */
  async function save(also) {
    sendDraft(place);
    try {
      await commands.demand({ type: "key", item: item.index, value, also });
      box.close();
      toast("The key is set, and every answer is marked by it.");
    } catch (/** @type {any} */ error) {
      problem.textContent = error.message;
    }
  }

  const buttons = [
    ...(hasKey
      ? [h("button", { class: "button", disabled: true, onclick: () => save(true) }, "Accept this too")]
      : []),
    h("button", { class: "button primary", disabled: true, onclick: () => save(false) }, "Make this the key"),
  ];
  const box = dialog(
    hasKey ? "Change the key" : "Set the key",
    h("p", { class: "muted" }, "Give the right answer as a student would."),
    place,
    problem,
    h("div", { class: "actions" }, buttons),
  );
  const answer = mount(place, item, (given) => {
    value = given;
    for (const button of buttons) button.disabled = false;
    answer.update({ value, locked: false, key: null });
  });
  answer.update({ value, locked: false, key: null });
}
