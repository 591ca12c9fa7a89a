import { h } from "./dom.js";
import { stylesheet } from "./load.js";

/**
 * @param {{rank: number, nickname: string, points: number}[]} standings
 * @param {number} [tied] How many more share the last rank.
 */
export function leaderboard(standings, tied) {
  stylesheet("results");
  if (!standings.length) return h("p", { class: "muted" }, "Points are counted after the first reveal.");
  const list = h(
    "ol",
    { class: "leaderboard" },
    standings.map(({ rank, nickname, points }) =>
      h(
        "li",
        { class: rank === 1 && "first" },
        h("b", null, rank),
        h("span", null, nickname),
        h("span", null, points.toLocaleString("en")),
      ),
    ),
  );
  return [list, !!tied && h("p", { class: "muted" }, `and ${tied} more in place ${standings.at(-1)?.rank}`)];
}
