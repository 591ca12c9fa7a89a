import { ask } from "../console/ask.js";
import { interlude } from "../console/interlude.js";
import { pairPhone, showLinks } from "../console/links.js";
import { editOptions } from "../console/options.js";
import { outline } from "../console/outline.js";
import { showPeople } from "../console/people.js";
import { privatePanel } from "../console/private.js";
import { stage } from "../console/stage.js";
import { api } from "../lib/api.js";
import { changes, say } from "../lib/changes.js";
import { connect } from "../lib/connection.js";
import { confirmed, toast } from "../lib/dialog.js";
import { $ } from "../lib/dom.js";
import { place } from "../lib/question.js";
import { slot } from "../lib/slot.js";
import { onClicker, steering } from "../lib/steering.js";
import { setClock, timer } from "../lib/timer.js";

const DAY = 86_400;
const REHEARSERS = 40;
/** @type {Record<string, string>} */
const PHASES = {
  open: "Voting is open",
  closed: "Voting is closed",
  results: "Votes shown",
  revealed: "Revealed",
};

const { session = "", code, joinUrl = "", qr = "" } = $("#console").dataset;
const commands = steering(session, () => link.restart());
const clock = timer();
const voice = slot($("#voice"));
const showItem = stage($("#item"), commands);
const showInterlude = interlude($("#interlude"), { session, joinUrl, qr });
const showOutline = outline($("#outline"), (item) => commands.step({ type: "open", item }));
const showPrivate = privatePanel($("#secrets"), commands);
/** @type {Record<string, any>} The last message of each type. */
const last = { outline: { items: [] }, counts: { joined: 0, online: 0, answered: 0 } };
const newRound = changes();
let uncovered = false;

/** @param {string} id @param {unknown} shown */
function offer(id, shown) {
  $(`#${id}`).hidden = !shown;
}

/** @param {any} state @param {any} secrets */
function drawButtons(state, secrets) {
  const { phase, item, paced, deadline } = state;
  const running = phase !== "ended";
  const voting = phase === "open" && item?.answerable;
  say($("#primary"), secrets.primary?.label ?? "Ended");
  $("#primary").setAttribute("aria-disabled", String(!secrets.primary));
  $("#back").setAttribute("aria-disabled", String(phase === "lobby"));
  offer("back", !paced);
  offer("ask", running && !paced);
  offer("revote", item?.answerable && phase !== "open");
  offer("skip-to-reveal", item?.answerable && phase === "closed");
  offer("time", voting);
  say($("#time"), deadline ? "+30 s" : "30 s timer");
  offer("extend", running && paced?.deadline);
  offer("untime", running && (deadline || paced?.deadline));
  say($("#untime"), paced ? "No deadline" : "No timer");
  offer("end", running && secrets.primary?.type !== "end");
  offer("rehearse", running && state.practice);
  offer("overlays", running && !paced);
  offer("show-questions", state.questions);
  offer("show-leaderboard", state.leaderboard);
  for (const overlay of ["join", "questions", "leaderboard"]) {
    $(`#show-${overlay}`).setAttribute("aria-pressed", String(state.overlay === overlay));
  }
}

function draw() {
  const { state, console: secrets, counts } = last;
  if (!state || !secrets) return;
  const { item, phase } = state;
  const { items } = last.outline;
  $("#console").hidden = false;
  say($("#title"), state.title);
  // What is wrong with a figure can give its key away.
  const hint = "This item's figure has a problem. Uncover the console to read it.";
  const secret = !uncovered && phase !== "revealed";
  const figure = secrets.figure_problem && (secret ? hint : secrets.figure_problem);
  say($("#problems"), [...secrets.problems, figure].filter(Boolean).join(" "));
  offer("practice", state.practice);
  offer("named", state.named);
  offer("locked", secrets.options.locked);
  offer("contents", items.length && !state.paced);
  offer("private", !state.paced);
  say($("#present"), `${counts.joined} joined${counts.online == null ? "" : ` · ${counts.online} online`}`);
  say(
    $("#place"),
    item
      ? [place(state), (item.answerable || phase !== "open") && PHASES[phase]].filter(Boolean).join(" · ")
      : "",
  );
  say($("#answered"), item?.answerable ? `${counts.answered} of ${counts.joined} answered` : "");
  say($("#uncover"), uncovered ? "Cover" : "Uncover");
  $("#private").classList.toggle("covered", !uncovered);
  clock.show(state.deadline);
  drawButtons(state, secrets);
  offer("item", item);
  if (item) showItem(state);
  if (newRound(state.round)) scrollTo(0, 0);
  showInterlude(state, items);
  showOutline(items, item?.index, phase === "ended");
  showPrivate({ state, secrets, uncovered, dropped: !!items[item?.index]?.dropped });
}

/** @param {"advance" | "back"} type */
function step(type) {
  const { state } = last;
  if (state && !state.paced && state.phase !== (type === "back" ? "lobby" : "ended")) commands.step({ type });
}

async function end() {
  const consequence = last.state.paced
    ? "Nobody can answer any more, and every key is revealed. This cannot be taken back."
    : "Voting closes, and the phones wait for your next session.";
  if (await confirmed("End this session?", consequence, "End session")) commands.step({ type: "end" });
}

/** @param {MouseEvent} event */
function pressPrimary({ detail }) {
  // The second half of a double click could close a vote, or reveal its key.
  if (detail > 1 && last.state.item?.answerable) return;
  return last.state.paced && last.console.primary ? end() : step("advance");
}

/** @param {string} overlay */
const toggle = (overlay) =>
  commands.send({ type: "show", overlay: last.state.overlay === overlay ? null : overlay });

/** @type {Record<string, (event: MouseEvent) => unknown>} */
const ACTIONS = {
  primary: pressPrimary,
  back: () => step("back"),
  revote: () => commands.step({ type: "revote" }),
  "skip-to-reveal": () => commands.step({ type: "reveal" }),
  time: () => commands.send({ type: "timer", seconds: 30 }),
  extend: () => commands.send({ type: "timer", seconds: DAY }),
  untime: () => commands.send({ type: "timer", seconds: null }),
  ask: () => ask(commands),
  end,
  "show-join": () => toggle("join"),
  "show-questions": () => toggle("questions"),
  "show-leaderboard": () => toggle("leaderboard"),
  share: () => showLinks(session, joinUrl),
  pair: () => pairPhone(session),
  people: () => showPeople(session, uncovered).catch(toast),
  options: () => editOptions(last.console.options, commands),
  rehearse: () =>
    api(`api/sessions/${session}/rehearsal`, { body: { students: REHEARSERS } }).then(
      () => toast(`${REHEARSERS} simulated students are joining.`),
      toast,
    ),
  uncover() {
    uncovered = !uncovered;
    draw();
    voice.receive({ type: "cover", uncovered });
  },
};

for (const [id, action] of Object.entries(ACTIONS)) $(`#${id}`).addEventListener("click", action);
$("#answered").after(clock.element);
if (matchMedia("(max-width: 60rem)").matches) $("#contents").removeAttribute("open");
onClicker(step);
voice.show("voice", () => import("../voice/console.js"), { session, code });
const link = connect(
  { socket: `ws/sessions/${session}/console`, poll: `api/sessions/${session}/console` },
  {
    message(message) {
      if (message.type === "time") return setClock(message.now);
      last[message.type] = message;
      if (message.type === "state") commands.saw(message.version);
      draw();
      voice.receive(message);
    },
    online: (online) => say($("#link"), online ? "" : "The server cannot be reached. Reconnecting…"),
    refused(status) {
      say($("#link"), status === 404 ? "" : "You are signed out. Reload this page to sign in.");
      if (status !== 404) return false;
      // A newer session has taken this one's id, so all that is left of it is its report.
      $("#console").hidden = true;
      $("#over").hidden = false;
      last.state = undefined;
      return true;
    },
  },
);
