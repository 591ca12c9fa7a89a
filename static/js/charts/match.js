import { letter, worded } from "../inputs/parts.js";
import { fill, h } from "../lib/dom.js";
import { chart } from "./bars.js";
import { matrix } from "./matrix.js";

/** @type {import("./bars.js").Draw} */
export function draw(host, item, { picks, total }, { key, mine, before } = {}) {
  /** @type {{terms: string[], partners: string[]}} */
  const { terms, partners } = item;
  const rows = terms.map((html, term) => ({
    label: [
      worded(html),
      key && h("span", { class: "partner" }, " → ", worded(partners[key.partners[term]])),
    ],
    counts: picks[term],
    earlier: before?.picks[term],
    right: key?.partners[term],
    mine: mine?.[term],
  }));
  const heads = partners.map((_, pick) => letter(pick));
  const names = partners.map((html, pick) => h("span", null, h("b", null, heads[pick]), " ", worded(html)));
  fill(
    host,
    chart("", matrix("Term", heads, rows, total, before?.total), h("p", { class: "partners" }, names)),
  );
}
