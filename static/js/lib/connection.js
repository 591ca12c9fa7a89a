import { api } from "./api.js";

const PATIENCE = 4000;
const SILENCE = 35_000; // The server speaks every 15 seconds, and a poll returns within 25.

/** @param {number} ms */
export const jittered = (ms) => ms * (0.5 + Math.random());

/**
 * Keeps in touch with the server: by WebSocket, and by long poll for as long as that is not working.
 * `refused` gets 401, 403 or 404, and the connection goes on trying unless it returns true.
 * @param {{socket: string, poll: string, send?: string}} paths
 * @param {{message: (message: any) => void, online: (online: boolean) => void,
 *   refused: (status: number) => unknown}} on
 */
export function connect(paths, on) {
  /** @type {WebSocket | undefined} */
  let socket;
  /** @type {AbortController | undefined} */
  let polling;
  let speaking = false;
  let failures = 0;
  let timer = 0;

  /** @param {() => void} action @param {number} ms */
  function next(action, ms) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function stopPolling() {
    polling?.abort();
    polling = undefined;
  }

  /** @param {number} status */
  function retry(status) {
    if (![401, 403, 404].includes(status)) on.online(false);
    else if (on.refused(status) === true) return clearTimeout(timer);
    next(dial, jittered(Math.min(4000, 400 * 2 ** failures++)));
  }

  function dial() {
    socket?.close();
    speaking = false;
    const mine = new WebSocket(new URL(paths.socket, document.baseURI).href.replace("http", "ws"));
    socket = mine;
    next(poll, PATIENCE);
    mine.onmessage = ({ data }) => {
      if (mine !== socket) return;
      next(restart, SILENCE);
      if (!speaking) {
        speaking = true;
        failures = 0;
        stopPolling();
        on.online(true);
      }
      deliver(JSON.parse(data));
    };
    mine.onclose = ({ code }) => {
      if (mine !== socket) return;
      if (speaking || code > 4400) retry(code - 4000);
      else poll();
      speaking = false;
    };
  }

  async function poll() {
    next(dial, jittered(60_000));
    if (polling) return;
    const mine = new AbortController();
    polling = mine;
    for (let seen = ""; mine === polling; ) {
      const stuck = setTimeout(() => mine.abort(), SILENCE);
      const reply = await api(`${paths.poll}?seen=${seen}`, { signal: mine.signal }).catch((error) => error);
      clearTimeout(stuck);
      if (mine !== polling) return;
      if (reply instanceof Error) {
        stopPolling();
        return retry(Object(reply).status);
      }
      failures = 0;
      if (!seen) on.online(true);
      seen = encodeURIComponent(reply.tag);
      reply.messages.forEach(deliver);
    }
  }

  let arrived = 0;
  /** By type, the turn of the newest message that arrived, and of the newest that was passed on. */
  const [newest, passed] = [new Map(), new Map()];
  /** A message that was cut short is fetched whole. @param {any} message */
  async function deliver(message) {
    const { type, more } = message;
    const turn = ++arrived;
    newest.set(type, turn);
    let whole = more ? null : message;
    while (!whole && newest.get(type) === turn) {
      whole = await api(more, { signal: AbortSignal.timeout?.(SILENCE) }).catch(() => null);
      if (!whole) await new Promise((resume) => setTimeout(resume, jittered(2000)));
    }
    if (!whole || passed.get(type) > turn) return;
    passed.set(type, turn);
    on.message(whole);
  }

  function restart() {
    stopPolling();
    dial();
  }

  // A phone that slept or changed network may hold a dead socket, and iOS never says so.
  const wake = () => document.hidden || next(restart, jittered(200));
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  addEventListener("online", wake);
  addEventListener("offline", () => {
    // The socket may outlive the outage, and its next message must then count as being back.
    speaking = false;
    on.online(false);
  });
  dial();

  return {
    restart,
    /**
     * Sends once, with no promise of arrival. `again` says that the last try got no reply.
     * @param {object} message @param {boolean} [again]
     */
    async send(message, again) {
      if (speaking && !again) return socket?.send(JSON.stringify(message));
      const [doubted, before] = [speaking, arrived];
      const reply = await api(`${paths.send}`, { body: message }).catch(() => null);
      if (reply && doubted && arrived === before) restart();
      reply?.messages.forEach(deliver);
    },
  };
}
