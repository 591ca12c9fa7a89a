import { api } from "../lib/api.js";
import { changes, say } from "../lib/changes.js";
import { connect, jittered } from "../lib/connection.js";
import { $, fill, h } from "../lib/dom.js";
import { slot } from "../lib/slot.js";
import { setClock } from "../lib/timer.js";
import { answerBook } from "../phone/answers.js";
import { itemView } from "../phone/item.js";

/** @type {Record<string, [title: string, text: string]>} */
const WAITS = {
  unknown: ["Nothing here yet", "No session has this id yet. Check its spelling, or keep this page open."],
  ended: ["No lecture is running", "Keep this page open: it joins the next one by itself."],
  lobby: ["You are in", "The first question will appear here."],
  locked: ["Joining is locked", "Ask your lecturer to let you in. This page keeps trying."],
  full: ["This session is full", "This page keeps trying."],
  removed: ["You were removed", "Your lecturer took you out of this session."],
  cookies: ["Cookies are blocked", "Allow them for this site, so that your answers stay yours."],
};

const code = `${$("main").dataset.code}`.trim().toLowerCase();
const path = encodeURIComponent(code);
const places = { page: slot($("#page")), voice: slot($("#voice")) };
const answers = answerBook(code, (message, again) => link?.send(message, again));
const [newWait, newSession] = [changes(), changes()];
/** @type {ReturnType<typeof connect> | undefined} */
let link;
/** @type {ReturnType<typeof itemView>} */
let item;
/** @type {Record<string, any>} The last message of each type. */
const last = {};
let barred = "";
let browsing = false;
let knocking = 0;

/** @param {boolean} earlier */
function browse(earlier) {
  browsing = earlier;
  draw();
}

function draw() {
  const { state = {}, me = {} } = last;
  const { session, phase } = state;
  const seat = last.seat?.session === session ? (last.seat ?? {}) : {};
  const outside = barred || (seat.status in WAITS && seat.status);
  const inside = !outside && session;
  if (newSession(session)) {
    browsing = false;
    fill($("#item"));
    item = itemView($("#item"), { session, submit: answers.submit });
  }

  /** @type {[unknown, string, () => Promise<any>][]} */
  const pages = [[browsing && state.earlier, "earlier", () => import("../phone/earlier.js")]];
  const [, page, load = pages[0][2]] = (inside && pages.find(([wanted]) => wanted)) || [];
  const context = { session, code, answers, seat, link, leave: () => browse(false) };
  places.page.show(page ? page + session : null, load, context);

  const asked = inside && !page && state.item;
  $("#item").hidden = !asked;
  if (asked) item.update(state, answers.of(state.round));
  const wait = WAITS[outside || phase];
  $("#wait").hidden = !!(asked || page);
  if (wait && newWait(wait, state.title, outside)) {
    fill(
      $("#wait"),
      h("h1", null, wait[0]),
      inside && phase === "lobby" && h("p", { class: "lecture" }, state.title),
      h("p", { class: "muted" }, wait[1]),
      barred === "unknown" && h("a", { class: "button", href: "." }, "Type another id"),
    );
  }

  const live = inside && phase !== "ended";
  $("#earlier").hidden = !(live && !page && state.earlier > (phase === "revealed" ? 1 : 0));
  const rank = me.rank ? ` · rank ${me.rank} · ${me.points} points` : "";
  say($("#rank"), live && state.leaderboard && me.nickname ? `You are ${me.nickname}${rank}` : "");
  const privacy = state.named
    ? `Named session: your lecturer sees your answers${seat.name ? `, as ${seat.name}` : ""}.`
    : "Anonymous session: your answers carry no name.";
  say($("#privacy"), live ? privacy : "");
}

/** @param {any} message */
function receive(message) {
  const { type } = message;
  if (type === "time") return setClock(message.now);
  last[type] = message;
  if (type === "state") {
    barred = "";
    if (message.session) answers.enter(message.session);
    if (message.phase === "open" && !message.paced) say($("#late"), "");
  }
  if (type === "refused" && message.reason === "closed" && message.round !== last.state?.round) {
    if (!last.state?.paced) say($("#late"), "Too late: your last answer arrived after voting had closed.");
  }
  if (type === "seat") {
    clearTimeout(knocking);
    if (["locked", "full"].includes(message.status))
      knocking = setTimeout(() => link?.restart(), jittered(6000));
  }
  answers.receive(message);
  draw();
  for (const place of Object.values(places)) place.receive(message);
}

/** @param {boolean} online */
function showOnline(online) {
  say($("#link"), online ? "" : "Reconnecting…");
  if (online) answers.resend();
}

/** Gets the cookie, waiting for as long as the id is unknown or joining is locked. */
async function join() {
  for (let pause = 2000; ; pause = Math.min(pause * 1.3, 10_000)) {
    const status = await api("api/join", { body: { code } }).then(
      () => 200,
      (error) => error.status,
    );
    if (status === 200) return;
    if (status !== 429) barred = status === 403 ? "locked" : [404, 422].includes(status) ? "unknown" : "";
    showOnline(!!barred);
    draw();
    await new Promise((resume) => setTimeout(resume, jittered(pause)));
  }
}

/** @type {Promise<void> | null} */
let rejoining = null;
answers.events.addEventListener("change", draw);
$("#earlier").addEventListener("click", () => browse(true));
join().then(() => {
  link = connect(
    { socket: `ws/${path}`, poll: `api/poll/${path}`, send: `api/send/${path}` },
    {
      message: receive,
      online: showOnline,
      refused() {
        if (!navigator.cookieEnabled) barred = "cookies";
        draw();
        rejoining ??= join().then(() => {
          rejoining = null;
        });
      },
    },
  );
});
