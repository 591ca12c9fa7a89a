import { h } from "./dom.js";
import { stylesheet } from "./load.js";

/** @param {{rank: number, nickname: string, points: number}[]} standings */
export function leaderboard(standings) {
  stylesheet("results");
  if (!standings.length) return h("p", { class: "muted" }, "Points are counted after the first reveal.");
  return h(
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
}
