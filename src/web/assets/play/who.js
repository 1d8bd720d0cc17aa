// Asking who is at the browser, and changing that. No code is dropped except through this file's
// question, or by a name that replaces one which the server does not know.

import { say } from "../shared/language.js";
import { sayWithNames } from "../shared/names.js";
import { deadline, part, setContent, setText } from "../shared/page.js";
import { choose } from "./dialogs.js";
import { browsersPlayer, codeToShow, holdsSomeone, lookUp, namedCode } from "./identity.js";
import { leavingCost, onPress } from "./parts.js";
import { confirmPlayer, connect, playAs, refresh, signOut, state, tell } from "./state.js";
import { WORDS } from "./words.js";

/** @import { Phrase } from "../shared/language.js" */

const LOOK_UP_MS = 5000;
const LOOK_AGAIN_MS = 3000;

/** Connects, as the owner of the slip if its QR code has opened the page. */
export async function arrive() {
  const slip = takeSlip();
  const result = slip === null ? "declined" : await useSlip(slip);
  const note = result === "unknown" ? WORDS.slipUnknown : null;
  if (result === "taken") return;
  if (state.view) tell(note);
  else connect(note);
}

/** Takes `#code=CODE` out of the address bar, and out of the tab's history. */
function takeSlip() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code === null) return null;
  // Chromium counts this as a redirect, whose first address it does not list as a visit.
  location.replace("#");
  history.replaceState(null, "", "/");
  return code;
}

/**
 * Tries until the server answers, since the address no longer has the code.
 * @param {string} code
 */
async function useSlip(code) {
  for (;;) {
    const result = await useCode(code);
    if (result !== "offline") return result;
    await new Promise((resolve) => setTimeout(resolve, LOOK_AGAIN_MS));
  }
}

/**
 * Plays on as a code's owner, after asking if the browser is someone else.
 * @param {string} typed In any case or width, with any dashes or spaces.
 */
export async function useCode(typed) {
  const symbols = typed.normalize("NFKC").replace(/[^a-z\d]/gi, "").toUpperCase();
  const code = `${symbols.slice(0, 5)}-${symbols.slice(5, 20)}`;
  const player = await lookUp(code, deadline(LOOK_UP_MS)).catch(() => undefined);
  if (!player) return player === null ? "unknown" : "offline";
  if (code !== namedCode()) {
    const { text, shown } = await costOfForgetting();
    const game = state.view && leavingCost(state.view) ? [" ", say(WORDS.gameWaits)] : [];
    const words = [...areYou(player.name), " ", ...text, ...game];
    const isFree = text.length === 0;
    if (!isFree && !(await choose(WORDS.resumeNow, words, [WORDS.resume], shown))) return "declined";
  }
  playAs(player);
  return "taken";
}

/**
 * What it costs to forget the browser's player, and their code if it may be shown. It asks the
 * server, since the page may have stood unconnected since an earlier class.
 */
export async function costOfForgetting() {
  const own = await browsersPlayer(deadline(LOOK_UP_MS)).catch(() => undefined);
  const name = (own === undefined ? (state.question ?? state.view?.player) : own)?.name;
  if (name) {
    const shown = codeToShow(own?.class);
    const advice = say(shown ? WORDS.keepThisCode : WORDS.whereCodeIs);
    return { text: [...sayWithNames(WORDS.costOfForgetting, { name }), " ", advice], shown };
  }
  const guest = own !== null && holdsSomeone() ? [say(WORDS.costOfForgettingGuest), " "] : [];
  // A code that the server does not know opens nothing, so anyone may see it.
  const shown = own === undefined ? codeToShow() : namedCode();
  return { text: [...guest, ...(shown ? [say(WORDS.costOfForgettingUnknown)] : [])], shown };
}

/**
 * @param {Phrase} title
 * @param {Phrase} action
 * @returns {Promise<boolean>} Whether the person wanted it, and the browser is now nobody.
 */
export async function askToSignOut(title, action) {
  const { text, shown } = await costOfForgetting();
  const wanted = (await choose(title, text, [action], shown)) !== null;
  if (wanted) signOut();
  return wanted;
}

/** @param {string | null} name */
function areYou(name) {
  return name ? sayWithNames(WORDS.areYou, { name }) : [say(WORDS.areYouTheGuest)];
}

export function drawWho() {
  const { question, view } = state;
  setContent(part("#who h1"), areYou((question ?? view?.player)?.name ?? null));
  const away = question?.online ? WORDS.whoIsElsewhere : WORDS.whoWasElsewhere;
  setText(part("#who p"), say(question?.elsewhere ? away : WORDS.whoWhy));
}

onPress("#its-me", () => (state.question ? playAs(state.question) : confirmPlayer()));
onPress("#sign-out", () => askToSignOut(WORDS.signOutNow, WORDS.signOut));
setInterval(() => state.question?.elsewhere && !document.hidden && refresh(), LOOK_AGAIN_MS);
