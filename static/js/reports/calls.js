import { api } from "../lib/api.js";
import { confirmed, toast } from "../lib/dialog.js";

const NEWS = "showhands:news";

/**
 * Reports are drawn by the server, so a change is followed by a reload. `news` is shown after it.
 * @param {string} news
 */
export function reloadWith(news) {
  sessionStorage.setItem(NEWS, news);
  location.reload();
}

/**
 * @param {{path: string, method?: string, body?: any, done?: string, ask?: [string, string], next?: string}} call
 */
export async function perform({ path, method, body, done, ask, next }) {
  if (ask && !(await confirmed(...ask, "Delete for good"))) return;
  try {
    await api(path, { method, body: body ?? undefined });
  } catch (error) {
    toast(error);
    return;
  }
  if (next) location.assign(new URL(next, document.baseURI));
  else reloadWith(done ?? "");
}

/** @param {string | null | undefined} course @param {DOMStringMap} whose */
function erasure(course, { erase = "", who, student }) {
  const participants = erase.split(" ").filter(Boolean);
  const phones =
    participants.length === 1 ? "this phone" : `the ${participants.length} phones that claim them`;
  const answers = `The answers and the name from ${phones} are deleted for good, in every session of the course.`;
  const consequence = [participants.length && answers, student && "Their row on the roster is deleted."];
  return {
    path: `api/courses/${course}/erase`,
    body: { participants, student },
    done: "Deleted for good.",
    ask: /** @type {[string, string]} */ ([
      `Delete the data of ${who}?`,
      consequence.filter(Boolean).join(" "),
    ]),
  };
}

/**
 * Makes the buttons with `data-call` and `data-erase` work.
 * @param {string | null | undefined} course
 */
export function wireButtons(course) {
  const news = sessionStorage.getItem(NEWS);
  sessionStorage.removeItem(NEWS);
  if (news) toast(news);
  document.addEventListener("click", ({ target }) => {
    const data = target instanceof Element ? target.closest("button")?.dataset : undefined;
    if (data?.call) perform(JSON.parse(data.call));
    else if (data?.erase !== undefined) perform(erasure(course, data));
  });
}
