// Who this browser is: one player, whom every tab sees.
//
// | key     | kept by     | holds                                                               |
// |---------|-------------|---------------------------------------------------------------------|
// | `code`  | the browser | the code of its named player, even if the server does not know it   |
// | `guest` | the browser | a guest's pass, once they have something to come back to            |
// | `made`  | the browser | when `code` was made, if that was here                              |
// | `tab`   | the tab     | `tab`, below, and only during a reload: a duplicate must not get it |

import { recall, remember, THIS_BROWSER, THIS_TAB } from "../shared/storage.js";

/** @typedef {import("./types.js").Holder & {code: string}} Known A code, and whose it is. */

/** The length of a class, for a server whose teacher never starts the next one. */
const SHOW_CODE_MS = 2 * 60 * 60 * 1000;

export const tab = {
  /** The server tells tabs apart by it. */
  id: Math.ceil(Math.random() * 2 ** 50),
  /** @type {string | null} What this tab plays with. */
  code: null,
  /** Whether that was a guest's pass when the tab last heard. */
  isGuest: true,
  /** @type {number | null} The class in which the tab knew that the code's owner was at it. */
  class: null,
};
Object.assign(tab, JSON.parse(recall("tab", THIS_TAB) ?? "{}"));
addEventListener("pagehide", () => remember("tab", JSON.stringify(tab), THIS_TAB));
addEventListener("pageshow", () => remember("tab", null, THIS_TAB));

export const namedCode = () => recall("code", THIS_BROWSER);
const guestPass = () => recall("guest", THIS_BROWSER);

/** Whether the next person to open this browser would find anyone. */
export function holdsSomeone() {
  return (guestPass() ?? namedCode()) !== null;
}

/**
 * Asks whose a code is, which takes nobody's seat. It throws if the server does not answer.
 * @param {string} code
 * @param {AbortSignal} signal
 * @returns {Promise<Known | null>}
 */
export async function lookUp(code, signal) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify({ code, tab: tab.id });
  const response = await fetch("/api/holder", { method: "POST", headers, body, signal });
  if (!response.ok) throw new Error(response.statusText);
  /** @type {import("./types.js").Holder | null} */
  const holder = await response.json();
  return holder && { ...holder, code };
}

/**
 * The browser's player, if the server knows them. A pass that it does not know is void for good,
 * but a name's code works again once the server is started with the right results.
 * @param {AbortSignal} signal
 */
export async function browsersPlayer(signal) {
  const [pass, code] = [guestPass(), namedCode()];
  const guest = pass ? await lookUp(pass, signal) : null;
  if (!guest && pass === guestPass()) remember("guest", null);
  return guest ?? (code ? lookUp(code, signal) : null);
}

/** @param {string} pass */
export function keepGuest(pass) {
  remember("guest", pass, THIS_BROWSER);
}

/**
 * @param {string} code
 * @param {number} [madeIn] The class, if the code has just been made.
 */
export function keepNamed(code, madeIn) {
  if (code === namedCode()) return;
  remember("made", madeIn === undefined ? null : `${madeIn} ${Date.now()}`, THIS_BROWSER);
  remember("code", code, THIS_BROWSER);
  remember("guest", null);
}

export function forgetEveryone() {
  for (const key of ["code", "guest", "made"]) remember(key, null);
}

/**
 * The browser's code, during the class in which it was made here. Later, whoever asks for it may be
 * the next student. A code that was typed or scanned is on its owner's paper, and is never shown.
 * @param {number} [inClass] The server's class, if it can be reached.
 */
export function codeToShow(inClass) {
  const [madeIn, madeAt] = (recall("made", THIS_BROWSER) ?? "").split(" ").map(Number);
  return (inClass ?? madeIn) === madeIn && Date.now() - madeAt < SHOW_CODE_MS ? namedCode() : null;
}

/** @param {() => void} onChange Called when another tab changes who the browser is. */
export function watchOtherTabs(onChange) {
  addEventListener("storage", ({ key }) => {
    if (key === "playline.code" || key === "playline.guest") onChange();
  });
}
