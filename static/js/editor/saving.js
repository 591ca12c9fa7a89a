/** Saves the draft as it changes. Until the server has a change, this browser keeps it. */

import { ApiError, api } from "../lib/api.js";
import { shelf } from "./shelf.js";
import { tidied } from "./specs.js";

/** @typedef {import("./specs.js").Item} Item */
/** @typedef {import("./specs.js").Quiz} Quiz */
/** @typedef {{revision: number, quiz: Quiz}} Stored */
/** @typedef {"saved" | "saving" | "unfinished" | "merged" | ApiError} Status */

const PAUSE_MS = 500;
const RETRY_MS = 3000;

export class Saving {
  /** Items that the server refused. They are saved as they last were, or not yet. @type {WeakSet<Item>} */
  unfinished = new WeakSet();
  /** Each entry's item as the server last took it. @type {Map<number, Item>} */
  #accepted = new Map();
  /** A save whose reply never came, which may have reached the server. @type {Quiz | null} */
  #unanswered = null;
  #changes = 0;
  #saved = 0;
  #timer = 0;
  /** @type {Promise<void>} */
  #queue = Promise.resolve();

  /**
   * @param {string} id @param {import("./draft.js").Draft} draft @param {Stored} stored
   * @param {(status: Status) => void} report
   */
  constructor(id, draft, stored, report) {
    this.url = `api/quizzes/${id}`;
    this.draft = draft;
    this.base = stored;
    this.report = report;
    this.shelf = shelf(id);
  }

  /** Loads the stored quiz, or the work that a reload or a closed tab left. Returns whether there was some. */
  start() {
    const left = this.shelf.take();
    if (left) {
      this.base = left.base;
      this.#unanswered = left.unanswered;
      this.draft.source = left.source;
      this.draft.load(left.quiz);
      this.draft.state.entries.forEach(({ id, item }, index) => {
        if (left.accepted[index] !== null) this.#accepted.set(id, left.accepted[index] || item);
      });
      this.changed();
    } else this.#adopt(this.base);
    this.draft.watch((cause) => (cause === "typed" || cause === "arranged") && this.changed());
    addEventListener("focus", () => this.#refresh());
    document.addEventListener("visibilitychange", () => this.#keep());
    addEventListener("beforeunload", (event) => this.#keep() || event.preventDefault());
    return Boolean(left);
  }

  changed() {
    this.#changes += 1;
    this.report("saving");
    this.#later(PAUSE_MS);
  }

  /** Whether the server has all that the editor shows. */
  get complete() {
    return this.#saved === this.#changes && this.draft.source === null && this.firstUnfinished < 0;
  }

  get firstUnfinished() {
    return this.draft.state.entries.findIndex(({ item }) => this.unfinished.has(item));
  }

  /** Saves now. Resolves to whether the server then has everything. */
  async flush() {
    clearTimeout(this.#timer);
    this.#keep();
    this.#queue = this.#queue.then(() => this.#save());
    await this.#queue;
    return this.complete;
  }

  /** The quiz as it would be saved. */
  get quiz() {
    const { title, intro } = this.draft.state;
    return { title, intro, items: this.#sendable().map(({ item }) => tidied(item)), files: this.draft.files };
  }

  #sendable() {
    return this.draft.state.entries.flatMap(({ id, item }) => {
      const usable = this.unfinished.has(item) ? this.#accepted.get(id) : item;
      return usable ? { id, item: usable } : [];
    });
  }

  /** @param {number} delay */
  #later(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), delay);
  }

  /** @returns {Promise<void>} */
  async #save() {
    if (this.#saved === this.#changes) return;
    const [changes, sent, quiz] = [this.#changes, this.#sendable(), this.quiz];
    const unanswered = this.#unanswered;
    /** @param {object} [history] */
    const put = (history) =>
      api(this.url, { method: "PUT", body: { revision: this.base.revision, quiz, ...history } });
    this.#unanswered ??= quiz;
    this.#keep();
    try {
      const reply = await put().catch((error) =>
        error.status === 409 ? put({ base: this.base.quiz, unanswered }) : Promise.reject(error),
      );
      this.#unanswered = null;
      this.#saved = changes;
      this.#accepted = new Map(sent.map(({ id, item }) => [id, item]));
      // While there is newer work here, the revision stays behind, so that the next save merges again.
      if (!reply.quiz) this.base = { revision: reply.revision, quiz };
      else if (this.complete) this.#adopt(reply);
      else this.base = { revision: this.base.revision, quiz };
      this.#keep();
      if (this.#saved === this.#changes)
        this.report(!this.complete ? "unfinished" : reply.quiz ? "merged" : "saved");
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status >= 400 && error.status < 500) this.#unanswered = unanswered;
      /** @type {Item[]} */
      const refused = (error.body?.unfinished ?? []).map((/** @type {number} */ index) => sent[index].item);
      if (refused.length) {
        for (const { id, item } of sent)
          if (refused.includes(item) && this.#accepted.get(id) === item) this.#accepted.delete(id);
        for (const item of refused) this.unfinished.add(item);
        return this.#save();
      }
      this.report(error);
      this.#later(RETRY_MS);
    }
  }

  /** @param {Stored} stored */
  #adopt(stored) {
    this.base = stored;
    this.draft.load(stored.quiz);
    this.#accepted = new Map(this.draft.state.entries.map(({ id, item }) => [id, item]));
  }

  /** Catches up with another tab, or with the file that the quiz follows. */
  async #refresh() {
    const stored = this.complete && (await api(this.url).catch(() => null));
    if (stored && this.complete && stored.revision > this.base.revision) this.#adopt(stored);
  }

  /** Returns whether it is safe to leave the page. */
  #keep() {
    if (this.complete) {
      this.shelf.clear();
      return true;
    }
    const { title, intro, entries } = this.draft.state;
    return this.shelf.put({
      base: this.base,
      unanswered: this.#unanswered,
      quiz: { title, intro, items: entries.map(({ item }) => item), files: this.draft.files },
      accepted: entries.map(
        ({ id, item }) => this.#accepted.get(id) !== item && (this.#accepted.get(id) ?? null),
      ),
      source: this.draft.source,
    });
  }
}
