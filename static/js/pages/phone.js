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
  locked: ["Joining is locked", "Ask your lecturer to let you in, and keep this page open."],
  refused: ["You cannot join just now", ""],
  full: ["This session is full", "Reload this page later to try again."],
  removed: ["You were removed", "Your lecturer took you out of this session."],
  cookies: ["Cookies are blocked", "Allow them for this site and reload, so that your answers stay yours."],
};

const { code = "" } = $("main").dataset;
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
let chosen = "";
/** @type {number | null} The round for which an answer has just come too late. */
let missed = null;
let joining = false;
/** Whether the server has yet to recognise the cookie that it last gave. */
let unproven = false;

/** @param {string} page */
function turnTo(page) {
  chosen = page;
  draw();
}

/** The page that takes the place of the item on screen, if any. @param {any} state @param {any} seat */
function pageFor(state, seat) {
  if (state.phase === "ended") return "recap";
  if (seat.ask && (!seat.name || chosen === "name")) return "name";
  if (state.paced) return "paced";
  return chosen === "earlier" && state.earlier ? chosen : "";
}

/** @param {any} state @param {any} seat @param {boolean} live */
function drawFooter(state, seat, live) {
  const { nickname, rank, points } = last.me ?? {};
  const standing = rank ? ` · rank ${rank} · ${points} points` : "";
  say($("#rank"), live && state.leaderboard && nickname ? `You are ${nickname}${standing}` : "");
  const privacy = state.named
    ? `Named session: your lecturer sees your answers${seat.name ? `, as ${seat.name}` : ""}.`
    : "Anonymous session: no name is stored.";
  say($("#privacy"), live ? privacy : "");
  $("#rename").hidden = !(live && seat.ask && seat.name);
  $("#past").hidden = live ? state.practice : barred !== "refused" && last.seat?.status !== "locked";
}

function draw() {
  const { state = {} } = last;
  const { session, phase } = state;
  const seat = last.seat?.session === session ? (last.seat ?? {}) : {};
  const outside = barred || (last.seat?.status in WAITS && last.seat.status);
  const inside = !outside && !!session;
  const live = inside && phase !== "ended";
  if (newSession(session)) {
    chosen = "";
    fill($("#item"));
    item = itemView($("#item"), { session, submit: answers.submit });
  }

  const page = inside && pageFor(state, seat);
  const context = { session, code, answers, seat, link, leave: () => turnTo("") };
  places.page.show(page && page + session, () => import(`../phone/${page}.js`), context);
  const heard = live && state.questions && (!page || page === "paced");
  places.voice.show(heard && session, () => import("../voice/phone.js"), context);

  const asked = live && !page && state.item;
  $("#item").hidden = !asked;
  if (asked) item.update(state, answers.of(state.round));
  const unseen = missed && (missed !== state.round || !asked) && page !== "paced";
  say($("#late"), unseen ? "Too late: your last answer arrived after voting had closed." : "");
  const wait = WAITS[outside || phase];
  $("#wait").hidden = !!(asked || page || (heard && !state.total));
  if (wait && newWait(wait, state.title, outside)) {
    fill(
      $("#wait"),
      h("h1", null, wait[0]),
      live && h("p", { class: "lecture" }, state.title),
      h("p", { class: "muted" }, wait[1]),
      barred === "unknown" && h("a", { class: "button", href: "." }, "Type another id"),
    );
  }
  $("#earlier").hidden = !(live && !page && state.earlier > (phase === "revealed" ? 1 : 0));
  drawFooter(state, seat, live);
}

/** @param {any} message */
function receive(message) {
  const { type } = message;
  if (unproven) [unproven, barred] = [false, ""];
  if (type === "time") return setClock(message.now);
  last[type] = message;
  if (type === "state") {
    barred = "";
    if (message.session) answers.enter(message.session);
  }
  if (type === "refused" && message.reason === "closed") {
    missed = message.round;
    setTimeout(() => {
      missed = null;
      draw();
    }, 15_000);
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

/** Gets the cookie, waiting for as long as the id is unknown or joining is refused. */
async function join() {
  if (joining) return;
  joining = true;
  for (let pause = 2000; ; pause = Math.min(pause * 1.3, 10_000)) {
    const { status, detail } = await api("api/join", { body: { code } }).catch((error) => error);
    if (status === undefined) break;
    if (status === 404) barred = "unknown";
    if (status === 403) [barred, WAITS.refused[1]] = ["refused", `${detail} This page keeps trying.`];
    showOnline(status === 403 || status === 404);
    draw();
    await new Promise((resume) => setTimeout(resume, jittered(pause)));
  }
  joining = false;
  [unproven, barred] = [true, ""];
  draw();
  link ??= connect(
    { socket: `ws/${path}`, poll: `api/poll/${path}`, send: `api/send/${path}` },
    { message: receive, online: showOnline, refused },
  );
}

/** Without its cookie, a phone that joined again would count as one more student each time. @param {number} status */
function refused(status) {
  if (status !== 401 || !unproven) return join();
  barred = "cookies";
  draw();
}

answers.events.addEventListener("change", draw);
$("#earlier").addEventListener("click", () => turnTo("earlier"));
$("#rename").addEventListener("click", () => turnTo("name"));
join();
