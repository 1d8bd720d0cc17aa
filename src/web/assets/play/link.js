// The play page's WebSocket: it notices when it has died, and comes back when it should.

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Reply} Reply */

/**
 * @typedef {object} Listener
 * @property {(signal: AbortSignal) => Promise<string[]>} prepare Gives the subprotocols to offer,
 *   once the server has answered over HTTP. Firefox holds a WebSocket back by up to 60 s after
 *   failed tries (RFC 6455, 7.2.3), so none is tried on a server that is down.
 * @property {(view: View, first: boolean) => void} view
 * @property {(reason: string, retrying: boolean) => void} closed
 */

/** Coming back unasked would undo a decision, fail again, or have two tabs evict each other. */
const FINAL_REASONS = ["quit", "idle", "replaced", "removed", "displaced", "foreign_origin"];
/** This is well over the second that the server makes a wrong code wait. */
const ANSWER_MS = 5000;
const CONNECT_MS = 8000;
const FIRST_RETRY_MS = 500;
const SLOWEST_RETRY_MS = 8000;

export class Link {
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {"connecting" | "open" | "retrying" | "stopped"} */
  #phase = "stopped";
  /** @type {((reply: Reply | null) => void) | null} Takes the answer to the line that is out. */
  #answer = null;
  /** Either the wait for an answer or the wait for the next attempt. */
  #timer = 0;
  #retryMs = FIRST_RETRY_MS;
  /** Calls off the preparation of a socket. */
  #attempt = new AbortController();

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  async connect() {
    this.#hangUp();
    this.#phase = "connecting";
    this.#giveUpIn(CONNECT_MS);
    const { signal } = this.#attempt;
    const offers = await this.#listener.prepare(signal).catch(() => null);
    if (signal.aborted) return;
    if (!offers) return this.#end("");
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    // As a subprotocol, a code stays out of every URL and log.
    this.#socket = new WebSocket(`${scheme}://${location.host}/ws`, ["playline.view", ...offers]);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = ({ reason }) => this.#end(reason);
    this.#giveUpIn(CONNECT_MS);
  }

  /** Hangs up, and stays away until `connect`. */
  stop() {
    this.#hangUp();
    this.#phase = "stopped";
  }

  /**
   * Sends a line, once: a repeat after a reconnection could count as a second move.
   * @param {string} line
   * @returns {Promise<Reply | null>} `null` if the connection ended first.
   */
  async ask(line) {
    if (this.#phase !== "open") return null;
    this.#socket?.send(line);
    this.#giveUpIn(ANSWER_MS);
    return new Promise((resolve) => (this.#answer = resolve));
  }

  /** After a sleep, a dead socket still looks open. A binary message tests it, and is no line. */
  check() {
    if (this.#phase === "retrying") this.connect();
    else if (this.#phase === "open" && !this.#answer) {
      this.#socket?.send(new Uint8Array(1));
      this.#giveUpIn(ANSWER_MS);
    }
  }

  /** @param {View} view */
  #receive(view) {
    const first = this.#phase === "connecting";
    this.#phase = "open";
    this.#retryMs = FIRST_RETRY_MS;
    if (view.reply.kind !== "notice") this.#settle(view.reply);
    if (!this.#answer) clearTimeout(this.#timer);
    this.#listener.view(view, first);
  }

  /** @param {Reply | null} reply */
  #settle(reply) {
    this.#answer?.(reply);
    this.#answer = null;
  }

  /** @param {number} milliseconds */
  #giveUpIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#end(""), milliseconds);
  }

  /** @param {string} reason Empty where the server gave none. */
  #end(reason) {
    const retrying = !FINAL_REASONS.includes(reason);
    this.#hangUp();
    this.#phase = retrying ? "retrying" : "stopped";
    if (retrying) {
      // The jitter keeps a whole class from coming back in the same instant.
      this.#timer = setTimeout(() => this.connect(), this.#retryMs * (0.5 + Math.random() / 2));
      this.#retryMs = Math.min(this.#retryMs * 2, SLOWEST_RETRY_MS);
    }
    this.#listener.closed(reason, retrying);
  }

  /** The old socket must not be heard again: its successor is about to have it `replaced`. */
  #hangUp() {
    clearTimeout(this.#timer);
    this.#attempt.abort();
    this.#attempt = new AbortController();
    this.#settle(null);
    if (!this.#socket) return;
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
