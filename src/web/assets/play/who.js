// Asking who is at the browser, and changing that. No code is dropped except through this file's
// question, or by a name that replaces one which the server does not know.

import { say } from "../shared/language.js";
import { sayWithNames } from "../shared/names.js";
import { deadline, part, setContent, setText } from "../shared/page.js";
import { CODE_IN_QUESTION } from "./code.js";
import { choose } from "./dialogs.js";
import { browsersPlayer, holdsSomeone, lookUp, namedCode } from "./identity.js";
import { onPress, underWay } from "./parts.js";
import {
  confirmPlayer,
  connect,
  playAs,
  refresh,
  showBusyDuring,
  signOut,
  state,
  tell,
} from "./state.js";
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
  const player = await showBusyDuring(lookUp(code, deadline(LOOK_UP_MS))).catch(() => undefined);
  if (!player) return player === null ? "unknown" : "offline";
  if (code !== namedCode()) {
    const { text, content } = await costOfForgetting();
    const words = [...areYou(player.name), " ", ...text];
    const isFree = text.length === 0;
    const wanted = isFree || (await choose(WORDS.resumeNow, words, [WORDS.resume], content));
    if (!wanted) return "declined";
  }
  playAs(player);
  return "taken";
}

/**
 * What it costs to forget the browser's player, as a question's text and content. Every question
 * that forgets a player says this.
 * @returns {Promise<{text: (Node | string)[], content: Node[]}>}
 */
export async function costOfForgetting() {
  const player = await playerToForget();
  if (player?.name) {
    const text = sayWithNames(WORDS.costOfForgetting, { name: player.name });
    if (player.under_way === "game") text.push(" ", say(WORDS.gameIsGivenUp));
    if (player.under_way === "race") text.push(" ", say(WORDS.raceIsGivenUp));
    return { text, content: CODE_IN_QUESTION };
  }
  const costs = [];
  if (player?.under_way) costs.push(say(WORDS.guestGameIsGivenUp));
  if (player) costs.push(say(WORDS.costOfForgettingGuest));
  if (namedCode()) costs.push(say(WORDS.costOfForgettingUnknown));
  return { text: costs.length > 0 ? [costs.join(" ")] : [], content: [] };
}

/**
 * The browser's player as the server has them now, since the page may have stood unconnected for
 * long. If the server does not answer, what the page last knew has to do.
 */
async function playerToForget() {
  try {
    return await showBusyDuring(browsersPlayer(deadline(LOOK_UP_MS)));
  } catch {
    const { question, view } = state;
    if (!holdsSomeone()) return null;
    return question ?? (view && { name: view.player.name, under_way: underWay(view) });
  }
}

/**
 * @param {Phrase} title
 * @param {Phrase} action
 * @returns {Promise<boolean>} Whether the person wanted it, and the browser is now nobody.
 */
export async function askToSignOut(title, action) {
  const { text, content } = await costOfForgetting();
  const wanted = (await choose(title, text, [action], content)) !== null;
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
setInterval(() => {
  if (state.question?.elsewhere && !document.hidden) refresh();
}, LOOK_AGAIN_MS);
