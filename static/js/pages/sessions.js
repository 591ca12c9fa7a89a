import { startSession } from "../dashboard/start.js";
import { api } from "../lib/api.js";
import { toast } from "../lib/dialog.js";
import { $, h } from "../lib/dom.js";
import { dated } from "../lib/timer.js";

const rows = $("tbody");

/** @param {any} session */
function row({ id, code, title, started_at, ended_at, practice, paced, participants, course }) {
  const [steer, report] = [`sessions/${id}`, `sessions/${id}/report`];
  const badges = [
    !ended_at && h("span", { class: "badge right" }, "Running"),
    paced && h("span", { class: "badge accent" }, "Self-paced"),
    practice && h("span", { class: "badge warn" }, "Practice"),
  ];
  return h(
    "tr",
    null,
    h(
      "th",
      { scope: "row" },
      h("div", { class: "row" }, h("a", { href: ended_at ? report : steer }, title), badges),
    ),
    h("td", null, course ? h("a", { href: `courses/${course}` }, code) : code),
    h("td", null, dated(started_at)),
    h("td", { class: "number" }, participants),
    h(
      "td",
      null,
      h(
        "div",
        { class: "actions" },
        !ended_at && h("a", { class: "button small primary", href: steer }, "Console"),
        h("a", { class: "button small", href: report }, "Report"),
      ),
    ),
  );
}

async function more() {
  $("#more").hidden = true;
  const page = await api(`api/sessions?offset=${rows.children.length}`);
  rows.append(...page.sessions.map(row));
  $("#list").hidden = !rows.children.length;
  $("#none").hidden = !!rows.children.length;
  $("#more").hidden = !page.more;
}

$("#more").addEventListener("click", () => more().catch(toast));
$("#questions-only").addEventListener("click", () => startSession(null));
more().catch(toast);
