import { api } from "../lib/api.js";
import { $, fill, h } from "../lib/dom.js";
import { arrive, heading } from "../phone/leafing.js";
import { review } from "../phone/review.js";
import { shelf } from "../phone/shelf.js";

const host = $("#page");
const { code = "" } = $("main").dataset;

async function pastLectures() {
  const { lectures, list } = await shelf(host, code, () => pastLectures().catch(fail));
  const none = h("p", { class: "muted" }, "There is nothing to look back at yet.");
  fill(host, h("div", { class: "study stack" }, heading("Past lectures"), lectures.length ? list : none));
  arrive(host);
}

async function recap() {
  const [session, key = ""] = location.hash.slice(1).split("/");
  await api(`api/lectures/${encodeURIComponent(session || "none")}/recap`, { body: { key } });
  review(host.appendChild(h("div")), session, { byLink: true });
}

/** @param {Error} error */
function fail(error) {
  fill(
    host,
    h("div", { class: "wait" }, heading("This cannot be shown"), h("p", { class: "muted" }, error.message)),
  );
}

addEventListener("hashchange", () => location.reload());
(location.pathname.endsWith("/recap") ? recap : pastLectures)().catch(fail);
