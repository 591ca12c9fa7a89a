import { letter, optionWords, verdict, worded } from "../inputs/parts.js";
import { fill, h } from "../lib/dom.js";
import { bars, chart, ghostNote } from "./bars.js";

/** @type {import("./bars.js").Draw} */
export function draw(host, item, { counts, total }, { key, mine, before } = {}) {
  const rows = item.options.map((/** @type {string} */ html, /** @type {number} */ index) => ({
    tag: letter(index),
    label: optionWords(html, index),
    count: counts[index],
    earlier: before?.counts[index],
    right: key?.correct.includes(index),
    mine: mine?.includes(index),
    aside: item.abstain.includes(index),
  }));
  // The compact form has no room for labels, so it spells out the right options alone.
  const answers = key?.correct.map((/** @type {number} */ index) =>
    h("p", null, verdict(true), ` ${letter(index)}: `, worded(item.options[index])),
  );
  const spelt = key && h("div", { class: "accepted when-compact" }, answers);
  fill(host, chart(key ? "keyed" : "", spelt, bars(rows, total, before?.total), ghostNote(before)));
}
