// What the play page knows, and the one way to change it: a line to the server.

import { remember, THIS_TAB } from "../shared/storage.js";
import { REFUSALS } from "./causes.js";
import * as identity from "./identity.js";
import { Link } from "./link.js";
import { addNews, clearNews, moveOnFromNews } from "./news.js";
import { WORDS } from "./words.js";

/** @import { Phrase } from "../shared/language.js" */
/** @import { Known } from "./identity.js" */
/** @import { Reply, View } from "./types.js" */

const { tab } = identity;

export const state = {
  /** @type {View | null} What is drawn. It outlasts its connection. */
  view: null,
  /** When the latest view came, on a clock that nobody can set. */
  viewTime: 0,
  /** @type {string | null} The line that is out. There is never a second. */
  waiting: null,
  /** How many look-ups of a code are out that a person is waiting for. */
  lookUpsOut: 0,
  /** @type {{reason: string, retrying: boolean} | null} */
  outage: { reason: "connecting", retrying: true },
  /** @type {Known | null} The page stays unconnected until a person says whether this is them. */
  question: null,
  /**
   * A remark of the page's own. It ends with the next line, the connection or the `situation`.
   * @type {Phrase | null}
   */
  note: null,
  /**
   * The view that brought a new name's code, and when, until its owner closes the code or leaves.
   * @type {{view: View, time: number} | null}
   */
  named: null,
};

/** @type {View | null} It becomes `state.view` as soon as no line is out. */
let latest = null;
/** Whether a person has asked to play here, and the page has not connected since. */
let chosen = false;
/** @type {Phrase | null} The note for the connection that is being made. */
let arrivalNote = null;
/** @type {(() => void) | null} */
let onConnected = null;

const link = new Link({
  async prepare(signal) {
    const player = await findPlayer(signal);
    if (signal.aborted) return [];
    state.question = player && mustAsk(player) ? player : null;
    if (state.question) stayAway("asking");
    else changePlayer(player?.code ?? null);
    return [`tab.${tab.id}`, ...(player ? [`code.${player.code}`] : [])];
  },

  view(view, first) {
    const mustConfirm = chosen;
    if (first || !latest || situation(latest) !== situation(view)) {
      state.note = arrivalNote;
      moveOnFromNews();
    }
    keep(view);
    if (chosen || !hasHistory(view)) tab.class = view.room.class;
    if (view.news) addNews(view.news, redraw);
    latest = view;
    chosen = false;
    arrivalNote = null;
    state.viewTime = performance.now();
    state.outage = null;
    redraw();
    if (mustConfirm) confirmPlayer();
    onConnected?.();
    onConnected = null;
  },

  closed(reason, retrying) {
    if (!retrying) forgetWhoIsHere();
    // These two end the game, so there is none left to lose.
    if (reason === "quit" || reason === "removed") tab.noteIfUnknown = null;
    if (!state.outage) state.note = null;
    clearNews();
    // A failed attempt says less than the reason that the server last gave.
    const cause = reason || (state.outage?.reason === "shutdown" ? "shutdown" : "connection_lost");
    state.outage = { reason: cause, retrying };
    redraw();
  },
});

identity.watchOtherTabs(() => (identity.holdsSomeone() ? connect() : leaveSignedOut()));

/**
 * Whom to connect as, or `null` for a new guest. It has heard from the server, or else it throws.
 * @param {AbortSignal} signal
 */
async function findPlayer(signal) {
  const own = await identity.browsersPlayer(signal);
  if (own) return own;
  // A guest who has done nothing yet, or whose answer was lost, is only this tab's.
  const guest = tab.isGuest && tab.code && (await identity.lookUp(tab.code, signal));
  if (guest) return guest;
  if (!(await fetch("/healthz", { signal })).ok) throw new Error("no server");
  if (tab.noteIfUnknown) arrivalNote = WORDS[tab.noteIfUnknown];
  else if (identity.namedCode()) arrivalNote = WORDS.codeUnknown;
  return null;
}

/**
 * Nothing is asked of a tab that only takes up what it was doing.
 * @param {Known} player
 */
function mustAsk({ code, elsewhere }) {
  const goesOn = code === tab.code && tab.class !== null && !elsewhere;
  return identity.holdsSomeone() && !goesOn && !chosen;
}

/**
 * Stores the code of a view's player.
 * @param {View} view
 */
function keep(view) {
  const { name, code, listed } = view.player;
  tab.noteIfUnknown = noteIfUnknown(view);
  // The teacher has replaced it, so the old one is void for good.
  if (code === null) return identity.forgetEveryone();
  const isJustMade = tab.isGuest && name !== null && !listed;
  tab.code = code;
  tab.isGuest = name === null;
  if (isJustMade) state.named = { view, time: Date.now() };
  if (name !== null) identity.keepNamed(code, isJustMade ? view.room.class : undefined);
  else if (hasHistory(view)) identity.keepGuest(code);
}

/**
 * What this view's player will have lost if the server does not know them when they come back.
 * @param {View} view
 * @returns {typeof tab.noteIfUnknown}
 */
function noteIfUnknown({ player, screen }) {
  if (player.code === null) return "enterNewCode";
  if (player.name !== null) return null;
  if (screen.kind !== "start" && screen.outcome === null && screen.moves > 0) return "guestGameGone";
  return player.standings.length > 0 ? "guestResultsGone" : null;
}

/**
 * What a note may rest on. Once any of it has changed, the note may be false.
 * @param {View} view
 */
function situation({ room, player, screen, race }) {
  const racing = [race?.entry?.playing, race?.seconds_left === null];
  return JSON.stringify([room.class, room.open, room.coach, player.removed, screen.kind, racing]);
}

/**
 * Whether the next student at this browser would inherit anything.
 * @param {View} view
 */
export function hasHistory({ player, screen }) {
  const hasMoved = screen.kind !== "start" && screen.moves > 0;
  return player.name !== null || player.standings.length > 0 || hasMoved;
}

/**
 * Leaves nothing of one player on the page for the next.
 * @param {string | null} code
 */
function changePlayer(code) {
  tab.isGuest = code === null || code !== identity.namedCode();
  if (code === tab.code) return;
  tab.code = code;
  tab.noteIfUnknown = null;
  state.note = null;
  state.named = null;
  clearNews();
  for (const key of ["notes", "read"]) remember(key, null, THIS_TAB);
}

export function redraw() {
  if (state.waiting === null) state.view = latest;
  document.dispatchEvent(new Event("redraw"));
}

/** Whether the person at the page is waiting for the server. */
export function isBusy() {
  return state.waiting !== null || state.lookUpsOut > 0 || state.outage?.retrying === true;
}

/**
 * Shows the page as busy until a look-up is answered, so that a press on slow Wi-Fi does not seem lost.
 * @template Answer
 * @param {Promise<Answer>} lookUp
 */
export async function showBusyDuring(lookUp) {
  state.lookUpsOut += 1;
  redraw();
  try {
    return await lookUp;
  } finally {
    state.lookUpsOut -= 1;
    redraw();
  }
}

/**
 * Sends a line, unless one is out already, and draws the answer.
 * @param {string} line
 * @param {number} [suspenseMs] The least time before the answer is shown.
 * @returns {Promise<Reply | null>} `null` if it was not sent, or got no answer.
 */
export async function send(line, suspenseMs = 0) {
  if (state.waiting !== null || state.outage) return null;
  state.waiting = line;
  redraw();
  const suspense = suspenseMs && new Promise((resolve) => setTimeout(resolve, suspenseMs));
  const [reply] = await Promise.all([link.ask(line), suspense]);
  state.waiting = null;
  redraw();
  return reply;
}

/**
 * Sends a line whose refusal has no better place than the top of the page.
 * @param {string} line
 * @param {number} [suspenseMs]
 */
export async function play(line, suspenseMs) {
  if (state.outage) {
    tell(WORDS.needsConnection);
  } else if (state.waiting === null) {
    state.note = null;
    moveOnFromNews();
  }
  return report(await send(line, suspenseMs));
}

/** @param {Reply | null} reply */
function report(reply) {
  if (reply?.kind === "refused") tell(REFUSALS[reply.error] ?? reply.words);
  return reply;
}

/** Tells the server that its player is still the one here, which also joins the class. */
export async function confirmPlayer() {
  if (!latest) return null;
  const { name, code } = latest.player;
  tab.class = latest.room.class;
  return report(await send(name && code ? `resume ${code}` : ""));
}

/** @param {Phrase | null} note */
export function tell(note) {
  state.note = note;
  redraw();
}

/**
 * Connects as the browser's player, or asks first.
 * @param {Phrase | null} [note]
 * @returns {Promise<void>} Settles once there is a connection.
 */
export function connect(note = null) {
  latest = null;
  state.question = null;
  state.note = note;
  arrivalNote = note;
  clearNews();
  state.outage = { reason: "connecting", retrying: true };
  link.connect();
  redraw();
  return new Promise((resolve) => (onConnected = resolve));
}

/**
 * Makes this player the browser's, and takes their game from wherever it is.
 * @param {Known} player
 */
export function playAs({ name, code }) {
  if (name === null) identity.keepGuest(code);
  else identity.keepNamed(code);
  chosen = true;
  return connect();
}

/** The next to sit down at a page that stays unconnected may be someone else. */
function forgetWhoIsHere() {
  tab.class = null;
  state.named = null;
}

/**
 * Hangs up, and does not come back unasked.
 * @param {string} reason
 */
export function stayAway(reason) {
  link.stop();
  forgetWhoIsHere();
  clearNews();
  onConnected = null;
  chosen = false;
  state.outage = { reason, retrying: false };
  redraw();
}

/** Makes the browser forget its player, in every tab. */
export function signOut() {
  identity.forgetEveryone();
  leaveSignedOut();
}

function leaveSignedOut() {
  changePlayer(null);
  latest = null;
  state.note = null;
  state.question = null;
  stayAway("signed_out");
}

/** Tests the connection, or looks again at the player in question. */
export function refresh() {
  if (state.question) link.connect();
  else link.check();
}
