import { say } from "../lib/changes.js";
import { fill, h } from "../lib/dom.js";
import { stylesheet } from "../lib/load.js";
import { contents } from "./contents.js";

/** @typedef {import("../lib/dom.js").Child} Child */
/** @typedef {{items: any[], withheld?: number} & Record<string, any>} Listed */
/**
 * @typedef {object} Book
 * @property {() => Promise<Listed>} list
 * @property {(listed: Listed, open: (entry: any) => void) => Child} front What stands above the list.
 * @property {Child} [back] What stands below it.
 * @property {(place: HTMLElement, entry: any) => Promise<unknown>} show Rejects with an error fit to show.
 * @property {(index: number | null) => void} [onturn]
 */

export const styled = () => Promise.all([stylesheet("item"), stylesheet("study")]);

/** Gives the focus to a page's heading, as a page load would. @param {HTMLElement} host */
export function arrive(host) {
  host.querySelector("h1")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @param {string} text */
export const heading = (text) => h("h1", { tabindex: -1 }, text);

/** @param {number} [count] */
function withheld(count) {
  const [some, they] = count === 1 ? ["question is", "It"] : ["questions are", "They"];
  const text = `${count} ${some} being asked again in a running session. ${they} will be back once revealed there.`;
  return !!count && h("p", { class: "notice" }, text);
}

/**
 * A lecture to leaf through: its list of items, and one item at a time with the way to the next.
 * @param {HTMLElement} host @param {Book} book @param {number | null} [start] The index to open first.
 */
export function leafing(host, book, start) {
  const page = h("div", { class: "stack" });
  const problem = h("p", { class: "notice wrong", role: "alert" });
  /** @type {any[]} */
  let items = [];
  /** @type {any} */
  let current = null;
  let turns = 0;
  let outdated = false;
  host.className = "study stack";
  fill(host, problem, page);

  /** Keeps the page as it is until the next is ready. @param {() => Promise<Child>} make */
  async function turn(make, quietly = false) {
    const mine = ++turns;
    page.setAttribute("aria-busy", "true");
    try {
      const [made] = await Promise.all([make(), styled()]);
      if (mine !== turns) return;
      say(problem, "");
      fill(page, made);
      if (!quietly) arrive(page);
    } catch (/** @type {any} */ error) {
      if (mine !== turns) return;
      say(problem, error.message);
      scrollTo(0, 0);
      if (!page.hasChildNodes())
        fill(page, h("button", { class: "button", onclick: () => front() }, "Try again"));
    }
    page.removeAttribute("aria-busy");
    if (outdated) refresh();
  }

  /** Fetches the list again, if that is what is showing, or will be once the page has turned. */
  function refresh() {
    outdated = page.hasAttribute("aria-busy");
    if (!outdated && !current) turn(frontPage, true);
  }

  /** @param {any} entry */
  async function itemPage(entry) {
    const position = items.indexOf(entry);
    const [earlier, later] = [items[position - 1], items[position + 1]];
    const place = h("div", { class: "stack" });
    await book.show(place, entry);
    current = entry;
    book.onturn?.(entry.index);
    return [
      h(
        "p",
        { class: "spread" },
        h("button", { class: "button small", onclick: () => front() }, "← All items"),
        h("span", { class: "muted" }, `${position + 1} of ${items.length}`),
      ),
      place,
      h(
        "nav",
        { class: "turning", "aria-label": "Items" },
        h("button", { class: "button", disabled: !earlier, onclick: () => open(earlier) }, "Previous"),
        h(
          "button",
          { class: "button", onclick: () => (later ? open(later) : front()) },
          later ? "Next" : "Finish",
        ),
      ),
    ];
  }

  /** @param {number | null} [index] @returns {Promise<any>} */
  async function frontPage(index) {
    const listed = await book.list();
    items = listed.items;
    const wanted = items.find((entry) => entry.index === index);
    if (wanted) return itemPage(wanted);
    current = null;
    book.onturn?.(null);
    return [
      book.front(listed, open),
      withheld(listed.withheld),
      items.length > 0 && contents(items, open),
      book.back,
    ];
  }

  /** @param {any} entry */
  const open = (entry) => turn(() => itemPage(entry));
  const front = () => turn(frontPage);
  turn(() => frontPage(start));
  return { refresh };
}
