import { fill, h } from "./dom.js";
import { chart } from "./kinds.js";
import { stylesheet } from "./load.js";

const SURENESS = ["guessing", "fairly sure", "certain"];
const MOST_MOVES = 5;

/** @param {number} n @param {string} noun */
export const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

/** @param {{right: number, n: number}} marks */
const share = ({ right, n }) => `${Math.round((100 * right) / n)}%`;

/** @param {any} results @param {any} marks */
function totals(results, marks) {
  /** @type {number[]} */
  const sure = results.confidence;
  return h(
    "p",
    { class: "totals" },
    marks?.n > 0 &&
      h(
        "strong",
        { class: "badge right" },
        `${share(marks)} right`,
        marks.before?.n > 0 && `, from ${share(marks.before)}`,
      ),
    h("span", null, results.n ? counted(results.n, "answer") : "No answers"),
    sure.some(Boolean) && h("span", null, sure.map((n, level) => `${n} ${SURENESS[level]}`).join(" · ")),
  );
}

/** @param {{from: string, to: string, n: number}[]} [flows] */
function moves(flows) {
  if (!flows?.length) return null;
  const moved = flows.filter(({ from, to }) => from !== to);
  return h(
    "p",
    { class: "moves" },
    h("span", null, moved.length ? "Changed their minds" : "Nobody changed their mind"),
    moved
      .slice(0, MOST_MOVES)
      .map(({ from, to, n }) => h("span", { class: "badge" }, `${from} → ${to} `, h("b", null, `×${n}`))),
  );
}

/**
 * Loads what draws a kind's results: its chart, the totals, and who moved where in a re-vote.
 * @param {string} kind
 */
export async function resultsOf(kind) {
  const [{ draw }] = await Promise.all([chart(kind), stylesheet("results")]);
  /**
   * @param {HTMLElement} host
   * @param {{item: any, results: any, key?: any, marks?: any}} view
   * @param {{mine?: any, moderate?: any}} [extras]
   */
  return (host, { item, results, key = null, marks }, extras) => {
    const controls = () => [...host.querySelectorAll("button")];
    const focused = controls().indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
    const plot = h("div", { class: "results-chart" });
    fill(host, h("div", { class: "results" }, plot, totals(results, marks), moves(results.moves)));
    draw(plot, item, results.summary, { key, before: results.before?.summary, ...extras });
    controls()[focused]?.focus({ preventScroll: true });
  };
}
