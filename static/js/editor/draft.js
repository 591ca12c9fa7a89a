/** The quiz as it is being edited, with undo. Items are never changed in place. */

/** @typedef {import("./specs.js").Item} Item */
/** @typedef {import("./specs.js").Quiz} Quiz */
/** @typedef {{id: number, item: Item}} Entry */
/** @typedef {{title: string, intro: string, entries: Entry[], selected: number}} State */
/** @typedef {"typed" | "arranged" | "selected" | "loaded"} Cause After "typed", the form is already right. */

const UNDO_STEPS = 200;
const ONE_STEP_MS = 1000;
let made = 0;

/** @param {Item} item @returns {Entry} */
const entry = (item) => ({ id: ++made, item });

export class Draft {
  /** @type {State} */
  state = { title: "", intro: "", entries: [], selected: 0 };
  /** Only grows, so that undo can bring an image back. @type {Record<string, string>} */
  files = {};
  /** What stands in the source tab while it has errors. @type {string | null} */
  source = null;
  /** @type {State[]} */
  past = [];
  /** @type {State[]} */
  future = [];
  /** @type {((cause: Cause) => void)[]} */
  #listeners = [];
  #typing = { where: "", at: 0 };

  /** @param {boolean} locked A quiz that lives in a file takes no changes. */
  constructor(locked) {
    this.locked = locked;
  }

  /** @param {(cause: Cause) => void} listener */
  watch(listener) {
    this.#listeners.push(listener);
  }

  /** @returns {Entry | undefined} */
  get current() {
    return this.state.entries[this.state.selected];
  }

  /** Starts afresh, since an undo would now take back what somebody else did. @param {Quiz} quiz */
  load({ title, intro, items, files }) {
    Object.assign(this.files, files);
    this.past = [];
    this.future = [];
    this.#show({ title, intro, entries: items.map(entry) }, "loaded");
  }

  /** @param {Quiz} quiz @param {Cause} cause */
  replace({ title, intro, items, files }, cause = "arranged") {
    Object.assign(this.files, files);
    this.#change({ title, intro, entries: items.map(entry) }, cause, cause === "typed" ? "source" : "");
  }

  /** @param {number} selected */
  select(selected) {
    this.#show({ selected }, "selected");
  }

  /** @param {string} title */
  retitle(title) {
    this.#change({ title }, "typed", "title");
  }

  /** @param {number} id @param {Item} item @param {Cause} cause */
  edit(id, item, cause = "typed") {
    const entries = this.state.entries.map((each) => (each.id === id ? { id, item } : each));
    this.#change({ entries }, cause, cause === "typed" ? `item ${id}` : "");
  }

  /** Puts items after the selected one. @param {Item[]} items */
  insert(items) {
    const at = Math.min(this.state.selected + 1, this.state.entries.length);
    const { entries } = this.state;
    const longer = [...entries.slice(0, at), ...items.map(entry), ...entries.slice(at)];
    this.#change({ entries: longer, selected: at }, "arranged");
  }

  remove() {
    this.#change({ entries: this.state.entries.toSpliced(this.state.selected, 1) }, "arranged");
  }

  /** @param {number} from @param {number} to */
  move(from, to) {
    const { entries } = this.state;
    if (to === from || !entries[to]) return;
    this.#change(
      { entries: entries.toSpliced(from, 1).toSpliced(to, 0, entries[from]), selected: to },
      "arranged",
    );
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** @param {State[]} from @param {State[]} to */
  #travel(from, to) {
    const state = from.pop();
    if (!state) return;
    to.push(this.state);
    this.#typing.where = "";
    this.source = null;
    this.#show(state, "arranged");
  }

  /** @param {Partial<State>} change @param {Cause} cause @param {string} where */
  #change(change, cause, where = "") {
    if (this.locked) return;
    const goesOn = where && where === this.#typing.where && Date.now() - this.#typing.at < ONE_STEP_MS;
    if (!goesOn) this.past = [...this.past.slice(1 - UNDO_STEPS), this.state];
    this.#typing = { where, at: Date.now() };
    this.future = [];
    this.#show(change, cause);
  }

  /** @param {Partial<State>} change @param {Cause} cause */
  #show(change, cause) {
    const state = { ...this.state, ...change };
    this.state = { ...state, selected: Math.max(0, Math.min(state.selected, state.entries.length - 1)) };
    for (const listener of this.#listeners) listener(cause);
  }
}
