import { jittered } from "../lib/connection.js";

/**
 * A student's answer to one round. The status is "sending", "saved", or a reason for refusal.
 * @typedef {{value?: any, confidence?: number | null, score?: number | null, status?: string, detail?: string}} Own
 */
/** @typedef {{type: "answer", round: number, n: number, value: any, confidence?: number | null}} Sent */
/** @typedef {{n: number, saved?: Own, unsent?: Sent, refusal?: Own, timer?: number}} Entry */

/**
 * Keeps each answer until the server has saved or refused it, through reloads and lost connections.
 * @param {string} code @param {(message: Sent, again?: boolean) => void} send
 */
export function answerBook(code, send) {
  /** @type {Record<number, Entry>} */
  let entries = {};
  /** @type {string | undefined} */
  let session;
  let version = 0;
  const prefix = `unsent:${code}:`;
  const events = new EventTarget();
  const changed = () => events.dispatchEvent(new Event("change"));

  /** @param {number} round */
  function entry(round) {
    entries[round] ??= { n: 0 };
    return entries[round];
  }

  /** @param {(storage: Storage) => void} use */
  function stored(use) {
    try {
      use(localStorage);
    } catch {
      // Storage may be full or switched off. The answer is then kept only while the page is open.
    }
  }

  /** @param {Entry} own @param {boolean} [again] */
  function transmit(own, again) {
    clearTimeout(own.timer);
    if (!own.unsent) return;
    send(own.unsent, again);
    own.timer = setTimeout(() => transmit(own, true), jittered(4000));
  }

  /** @param {Entry} own @param {number} round @param {number} n */
  function settle(own, round, n) {
    if (own.unsent?.n === n) own.unsent = undefined;
    stored((storage) => {
      if (JSON.parse(storage[prefix + round] ?? "{}").n === n) storage.removeItem(prefix + round);
    });
  }

  return {
    /** Fires "change". */
    events,

    /** @param {number} round @returns {Own} */
    of(round) {
      const { saved, unsent, refusal } = entry(round);
      return unsent ? { ...unsent, status: "sending" } : { ...saved, ...refusal };
    },

    /** @param {string} id The session that the phone is now in. */
    enter(id) {
      if (session === id) return;
      if (session) {
        for (const own of Object.values(entries)) clearTimeout(own.timer);
        entries = {};
      }
      session = id;
      stored((storage) => {
        for (const key of Object.keys(storage).filter((key) => key.startsWith(prefix))) {
          const { during, ...unsent } = JSON.parse(storage[key]);
          if (during === id) transmit(Object.assign(entry(unsent.round), { unsent }));
          else storage.removeItem(key);
        }
      });
    },

    resend() {
      for (const own of Object.values(entries)) transmit(own);
    },

    /** @param {number} round @param {any} value @param {number | null} [confidence] */
    submit(round, value, confidence) {
      const own = entry(round);
      // Counting from the clock lets the latest tap win, whichever tab it was made in.
      const n = Math.max(own.n + 1, (own.unsent?.n ?? 0) + 1, Date.now());
      own.unsent = { type: "answer", round, n, value, confidence };
      own.refusal = undefined;
      stored((storage) =>
        storage.setItem(prefix + round, JSON.stringify({ ...own.unsent, during: session })),
      );
      transmit(own);
      changed();
    },

    /** @param {any} message Any message from the server. */
    receive({ type, round, n, reason, detail, ...message }) {
      if (type === "state" && message.version !== version) {
        version = message.version;
        const reopened = message.phase === "open" && entries[round]?.refusal?.status === "closed";
        if (reopened) entries[round].refusal = undefined;
      }
      if (round == null || !["me", "saved", "refused"].includes(type)) return;
      const own = entry(round);
      const mine = own.unsent?.n === n ? own.unsent : undefined;
      if (type === "refused") {
        if (!mine || reason === "rate" || reason === "unavailable") return;
        own.refusal = { status: reason, detail };
      } else if (type === "me" ? message.answer !== null && n >= own.n : n > own.n || !own.saved) {
        const { answer, value = answer, confidence = mine?.confidence, score } = message;
        own.saved = { value, confidence, score, status: "saved" };
        own.n = n;
      }
      settle(own, round, n);
      changed();
    },
  };
}
