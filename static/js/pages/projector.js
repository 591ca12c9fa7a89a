import { changes, say } from "../lib/changes.js";
import { connect } from "../lib/connection.js";
import { $, fill, h } from "../lib/dom.js";
import { figureView } from "../lib/figure.js";
import { leaderboard } from "../lib/leaderboard.js";
import { figureOf, onAxes, place } from "../lib/question.js";
import { shownItem } from "../lib/shown.js";
import { slot } from "../lib/slot.js";
import { onClicker, steering } from "../lib/steering.js";
import { dated, setClock, timer } from "../lib/timer.js";
import { fit } from "../projector/fit.js";

const stage = $("main");
const { session = "", code, control } = stage.dataset;
const commands = steering(session, () => link.restart());
const voice = slot($("#questions"));
const clock = timer();
const [newScene, newBoard] = [changes(), changes()];
/** @type {any} */
let state;
let counts = { joined: 0, answered: 0 };
const refit = () => fit(stage);

/** @param {HTMLElement} picture @param {any} item */
function illustrate(picture, item) {
  // Beside the class's chart a figure has half the width, which suits the phones' layout.
  const figure = figureView(picture, onAxes(item) ? "url" : "wide");
  /** @type {any} */
  let revealed;
  return (/** @type {any} */ view) => {
    // The last figure stays up while the next is being made, or cannot be.
    revealed = view.phase === "revealed" ? (view.figure ?? revealed) : undefined;
    const coming = view.has_figure && !view.figure_error;
    const wanted = revealed ?? (coming ? view.data : figureOf(view));
    figure.show(wanted);
    picture.hidden = view.phase === "results" || !(wanted || coming);
  };
}

const showItem = shownItem($("#item"), "h1", illustrate, refit);

function scene() {
  if (state.phase === "ended") return state.leaderboard?.length ? "leaderboard" : "ended";
  if (state.overlay === "leaderboard" && !state.leaderboard) return state.item ? "item" : "join";
  return state.overlay ?? (state.item ? "item" : "join");
}

function draw() {
  const showing = scene();
  document.body.dataset.scene = showing;
  for (const section of stage.children) section.toggleAttribute("hidden", section.id !== showing);
  say($("#lecture"), state.title);
  const until = state.paced?.deadline ? `, until ${dated(state.paced.deadline)}` : "";
  say($("#terms"), state.paced ? `Answer at your own pace${until}.` : "");
  $("#practice").hidden = !state.practice;
  say($("#place"), state.item ? place(state) : "");
  clock.show(state.deadline);
  if (state.item) showItem(state);
  voice.show(showing === "questions" && showing, () => import("../voice/projector.js"), { session, code });
  if (newBoard(state.leaderboard, state.tied))
    fill($("#standings"), leaderboard(state.leaderboard ?? [], state.tied));
  if (newScene(showing, state.title, state.leaderboard, state.tied, until)) refit();
  drawCounts();
}

function drawCounts() {
  const { joined, answered } = counts;
  say($("#joined"), `${joined.toLocaleString("en")} joined`);
  const voting = state?.item?.answerable && ["open", "closed"].includes(state.phase);
  const closed = state?.phase === "closed" ? "Voting closed · " : "";
  say($("#answered"), voting ? `${closed}${answered} of ${joined} answered` : "");
  $("#progress").style.width = `${voting && joined ? Math.min(100, (100 * answered) / joined) : 0}%`;
}

const link = connect(
  { socket: `ws/sessions/${session}/projector`, poll: `api/sessions/${session}/projector` },
  {
    message(message) {
      if (message.type === "time") setClock(message.now);
      if (message.type === "counts") {
        counts = message;
        drawCounts();
      }
      if (message.type === "state") {
        state = message;
        commands.saw(state.version);
        draw();
      }
      voice.receive(message);
    },
    online: (online) => say($("#link"), online ? "" : "Reconnecting…"),
    refused(status) {
      say($("#link"), status === 404 ? "" : "Signed out");
      if (status !== 404) return false;
      state = { title: "", phase: "ended" };
      draw();
      return true;
    },
  },
);

$("#answered").after(clock.element);
if (control) onClicker((type) => state && !state.paced && commands.step({ type }));
if (document.fullscreenEnabled) {
  const onclick = () => document.documentElement.requestFullscreen();
  $("footer").append(h("button", { class: "button small enlarge", onclick }, "Full screen"));
}
addEventListener("resize", refit);
new MutationObserver(refit).observe($("#questions"), { childList: true, subtree: true });
document.fonts.addEventListener("loadingdone", refit);
// Pictures in the lecturer's text, and style sheets, change the layout when they arrive.
document.addEventListener("load", refit, true);
