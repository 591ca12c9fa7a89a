import { api } from "../lib/api.js";
import { $, fill, h } from "../lib/dom.js";
import { erasing } from "../phone/erasing.js";
import { arrive, heading } from "../phone/leafing.js";
import { review } from "../phone/review.js";
import { shelf } from "../phone/shelf.js";

const host = $("#page");
const { code = "" } = $("main").dataset;

/** @param {string} [news] */
async function pastLectures(news) {
  const { lectures, list } = await shelf(host, code, () => pastLectures().catch(fail));
  const none = h("p", { class: "muted" }, "There is nothing to look back at yet.");
  const attended = lectures.find((lecture) => lecture.attended);
  const erase =
    (attended || news) && erasing(attended?.id, (outcome) => pastLectures(outcome).catch(fail), news);
  fill(
    host,
    h("div", { class: "study stack" }, heading("Past lectures"), lectures.length ? list : none, erase),
  );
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
