// The play page's WebSocket: it notices when it has died, and comes back when it should.

/**
 * What the server sends before each piece of the dialogue.
 * @typedef {object} Status
 * @property {string} state What the game expects next.
 * @property {{label: string, line: string}[]} buttons
 * @property {import("./language.js").Lang | null} lang `null` in script mode.
 * @property {string | null} name
 * @property {string} code
 * @property {boolean} coach Whether `hint` answers.
 */

/**
 * @typedef {object} Listener
 * @property {() => {lang: string, code: string | null}} identity Asked before each attempt.
 * @property {(status: Status, first: boolean) => void} status
 * @property {(text: string) => void} text
 * @property {(reason: string, retrying: boolean, unanswered: boolean) => void} closed
 */

/** Coming back unasked would undo someone's decision, or have two tabs evict each other. */
const FINAL_REASONS = ["quit", "idle", "replaced", "removed", "displaced"];
/** Well over the second that the server makes a wrong code wait. */
const ANSWER_MS = 4000;
const CONNECT_MS = 8000;
const FIRST_RETRY_MS = 500;
const SLOWEST_RETRY_MS = 8000;

export class Link {
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {"connecting" | "open" | "retrying" | "stopped"} */
  #phase = "stopped";
  /** @type {"line" | "probe" | null} What was sent and has had no answer yet. */
  #awaiting = null;
  /** Either the wait for an answer or the wait for the next attempt. */
  #timer = 0;
  #retryMs = FIRST_RETRY_MS;
  #lastText = "";

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  connect() {
    this.#hangUp();
    const { lang, code } = this.#listener.identity();
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    // As a subprotocol, the code stays out of every URL and log.
    const protocols = code ? ["playline", `code.${code}`] : ["playline"];
    const socket = new WebSocket(`${scheme}://${location.host}/ws?lang=${lang}`, protocols);
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) =>
      typeof data === "string" ? this.#receiveText(data) : this.#receiveStatus(data);
    socket.onclose = ({ reason }) => this.#end(reason);
    this.#socket = socket;
    this.#phase = "connecting";
    this.#giveUpIn(CONNECT_MS);
  }

  /**
   * Sends a line, once: a repeat after a reconnection could count as a second move.
   * @param {string} line
   * @returns {boolean} Whether there was a connection to send it on.
   */
  send(line) {
    if (this.#phase !== "open") return false;
    this.#socket?.send(line);
    if (!this.#awaiting) this.#giveUpIn(ANSWER_MS);
    this.#awaiting = line ? "line" : "probe";
    return true;
  }

  /** After a sleep, a dead socket still looks open. A blank line tests it and costs no turn. */
  check() {
    if (this.#phase === "retrying") this.connect();
    else if (!this.#awaiting) this.send("");
  }

  /** @param {ArrayBuffer} data */
  #receiveStatus(data) {
    const first = this.#phase === "connecting";
    clearTimeout(this.#timer);
    this.#phase = "open";
    this.#retryMs = FIRST_RETRY_MS;
    this.#listener.status(JSON.parse(new TextDecoder().decode(data)), first);
  }

  /** @param {string} text */
  #receiveText(text) {
    // A refusal has no status before it, and would fill the transcript with every attempt.
    if (this.#phase !== "open") return;
    const onlyThePromptAgain = this.#awaiting === "probe" && this.#lastText.endsWith(text);
    this.#awaiting = null;
    this.#lastText = text;
    if (!onlyThePromptAgain) this.#listener.text(text);
  }

  /** @param {number} milliseconds */
  #giveUpIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#end("connection_lost"), milliseconds);
  }

  /** @param {string} reason */
  #end(reason) {
    const unanswered = this.#awaiting === "line";
    const retrying = !FINAL_REASONS.includes(reason);
    this.#hangUp();
    this.#phase = retrying ? "retrying" : "stopped";
    if (retrying) {
      // The jitter keeps a whole class from coming back in the same instant.
      this.#timer = setTimeout(() => this.connect(), this.#retryMs * (0.5 + Math.random() / 2));
      this.#retryMs = Math.min(this.#retryMs * 2, SLOWEST_RETRY_MS);
    }
    this.#listener.closed(reason, retrying, unanswered);
  }

  /** The old socket must not be heard again: its successor is about to have it `replaced`. */
  #hangUp() {
    clearTimeout(this.#timer);
    this.#awaiting = null;
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
