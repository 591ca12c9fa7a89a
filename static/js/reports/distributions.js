import { $ } from "../lib/dom.js";
import { chart } from "../lib/kinds.js";
import { localiseDates } from "./dates.js";

/** @type {{session: string, course: string | null, items: Record<string, {item: any, key: any, summaries: any[], extensible: boolean}>}} */
export const report = JSON.parse($("#report-data").textContent ?? "");

/** @param {HTMLElement} host */
async function drawIn(host) {
  const { item, key, summaries } = report.items[host.dataset.item ?? ""];
  const vote = Number(host.dataset.vote);
  const { draw } = await chart(item.kind);
  draw(host, item, summaries[vote], { key, before: summaries[vote - 1] });
}

localiseDates();

/** Settles when every chart is drawn. This is all the script that the offline file has. */
export const drawn = Promise.all(
  [...document.querySelectorAll("div")].filter((host) => host.dataset.vote).map(drawIn),
);
