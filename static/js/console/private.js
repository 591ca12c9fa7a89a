import { changes } from "../lib/changes.js";
import { fill, h } from "../lib/dom.js";
import { latest } from "../lib/latest.js";
import { resultsOf } from "../lib/results.js";
import { chooseKey } from "./key.js";

/** @typedef {{state: any, secrets: any, dropped: boolean, uncovered: boolean}} Sight */

/**
 * What only the lecturer may see. While it is covered none of it is in the page, since the console
 * is often mirrored to the hall.
 * @param {HTMLElement} host @param {import("../lib/steering.js").Steering} commands
 */
export function privatePanel(host, commands) {
  const [advice, tally, tools, notes] = [
    h("div"),
    h("div"),
    h("div", { class: "row" }),
    h("div", { class: "stack" }),
  ];
  const note = h("p", { class: "muted" });
  fill(host, note, advice, tally, tools, notes);
  const [newAdvice, newTally, newTools, newNotes] = [changes(), changes(), changes(), changes()];
  // A tally redrawn between the press and the release of a button would swallow the click.
  let released = Promise.resolve();
  tally.addEventListener("pointerdown", () => {
    released = new Promise((resume) => {
      for (const type of ["pointerup", "pointercancel"])
        addEventListener(type, () => setTimeout(resume), { once: true });
    });
  });

  /** @param {string} label @param {() => void} onclick */
  const button = (label, onclick) => h("button", { class: "button small", onclick }, label);

  /** @param {any} item @param {any} secrets @param {boolean} dropped @param {boolean} hasTexts */
  function toolsFor(item, secrets, dropped, hasTexts) {
    return [
      hasTexts &&
        !secrets.options.unmoderated &&
        button(secrets.all_texts ? "Hide all texts" : "Show all texts", () =>
          commands.send({ type: "moderate", shown: !secrets.all_texts }),
        ),
      button(secrets.key ? "Change the key" : "Set the key", () => chooseKey(item, !!secrets.key, commands)),
      (secrets.key || dropped) &&
        button(dropped ? "Count in scores" : "Leave out of scores", () =>
          commands.send({ type: "drop", item: item.index, dropped: !dropped }),
        ),
    ];
  }

  /** @param {string} title @param {string | undefined} html */
  const passage = (title, html) =>
    !!html && h("div", null, h("h3", null, title), h("div", { class: "prose", html }));

  let hasTexts = false;
  return latest(async (/** @type {Sight} */ { state, secrets: all, dropped, uncovered }) => {
    const { item } = state;
    const secrets = uncovered && item && all?.round === state.round ? all : {};
    const asked = item?.answerable && secrets.round != null;
    note.hidden = secrets.round != null && (asked || !!(secrets.notes || secrets.explanation));
    note.textContent = uncovered
      ? "Nothing private to show just now."
      : "The key, the running tally, advice and your notes are covered, in case the hall can see this screen.";

    if (newAdvice(secrets.advice, secrets.scored)) {
      fill(
        advice,
        secrets.advice && h("p", { class: "notice accent advice" }, secrets.advice.text),
        secrets.scored === false &&
          h("p", { class: "notice" }, "This vote follows the reveal, so it is not scored."),
      );
    }
    const explanation = state.phase === "revealed" ? "" : secrets.explanation;
    if (newNotes(secrets.notes, explanation)) {
      fill(notes, passage("Notes", secrets.notes), passage("Explanation", explanation));
    }

    const { results, key, marks, texts, all_texts, options } = secrets;
    if (newTally(asked && item, results, key, marks, texts, all_texts, options?.unmoderated)) {
      hasTexts = false;
      const moderate = {
        shown(/** @type {string} */ text) {
          hasTexts = true;
          return Object.hasOwn(texts, text) ? texts[text] : all_texts || options.unmoderated;
        },
        set: (/** @type {string} */ text, /** @type {boolean} */ shown) =>
          commands.send({ type: "moderate", text, shown }),
      };
      if (asked && results) {
        const [draw] = await Promise.all([resultsOf(item.kind), released]);
        draw(tally, { item, results, key, marks }, { moderate });
      } else fill(tally);
    }
    if (newTools(asked && item, !!key, all_texts, options?.unmoderated, dropped, hasTexts)) {
      const focused = [...tools.children].indexOf(/** @type {Element} */ (document.activeElement));
      fill(tools, asked ? toolsFor(item, secrets, dropped, hasTexts) : []);
      tools.querySelectorAll("button")[focused]?.focus();
    }
  });
}
