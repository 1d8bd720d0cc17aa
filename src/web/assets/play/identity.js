// Who this browser is: one player, whom every tab sees.
//
// | key     | kept by     | holds                                                               |
// |---------|-------------|---------------------------------------------------------------------|
// | `code`  | the browser | the code of its named player, even if the server does not know it   |
// | `guest` | the browser | a guest code, once its guest has something to come back to          |
// | `made`  | the browser | the class in which `code` was made, if it was made in this browser  |
// | `tab`   | the tab     | `tab`, below, and only during a reload: a duplicate must not get it |

import { recall, remember, THIS_BROWSER, THIS_TAB } from "../shared/storage.js";

/** @typedef {import("./types.js").Holder & {code: string}} Known A code, and whose it is. */

export const tab = {
  /** The server tells tabs apart by it. */
  id: Math.ceil(Math.random() * 2 ** 50),
  /** @type {string | null} What this tab plays with. */
  code: null,
  /** Whether that was a guest code when the tab last heard. */
  isGuest: true,
  /** @type {number | null} The class in which the tab knew that the code's owner was at it. */
  class: null,
  /**
   * What to tell this tab's player if the server no longer knows `code`. The tab keeps it, and not
   * the browser, since whoever opens a new tab may be someone who has lost nothing.
   * @type {"guestGameGone" | "guestResultsGone" | "enterNewCode" | null}
   */
  noteIfUnknown: null,
};
Object.assign(tab, JSON.parse(recall("tab", THIS_TAB) ?? "{}"));
addEventListener("pagehide", () => remember("tab", JSON.stringify(tab), THIS_TAB));
addEventListener("pageshow", () => remember("tab", null, THIS_TAB));

export const namedCode = () => recall("code", THIS_BROWSER);
const guestCode = () => recall("guest", THIS_BROWSER);

/** Whether the next person to open this browser would find anyone. */
export function holdsSomeone() {
  return (guestCode() ?? namedCode()) !== null;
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
 * The browser's player, if the server knows them. A guest code that it does not know is void for
 * good, but a name's code works again once the server is started with the right results.
 * @param {AbortSignal} signal
 */
export async function browsersPlayer(signal) {
  const ofGuest = guestCode();
  const ofName = namedCode();
  const guest = ofGuest ? await lookUp(ofGuest, signal) : null;
  if (guest) return guest;
  // Another tab may have stored a new guest code meanwhile.
  if (ofGuest === guestCode()) remember("guest", null);
  return ofName ? lookUp(ofName, signal) : null;
}

/** @param {string} code */
export function keepGuest(code) {
  remember("guest", code, THIS_BROWSER);
}

/**
 * @param {string} code
 * @param {number} [madeIn] The class, if the code has just been made.
 */
export function keepNamed(code, madeIn) {
  if (code === namedCode()) return;
  remember("made", madeIn === undefined ? null : String(madeIn), THIS_BROWSER);
  remember("code", code, THIS_BROWSER);
  remember("guest", null);
}

export function forgetEveryone() {
  for (const key of ["code", "guest", "made"]) remember(key, null);
}

/** The class in which the browser's code was made, or `null` if it was typed or scanned. */
export function classOfCode() {
  const made = recall("made", THIS_BROWSER);
  return made === null ? null : parseInt(made, 10);
}

/** @param {() => void} onChange Called when another tab changes who the browser is. */
export function watchOtherTabs(onChange) {
  addEventListener("storage", ({ key }) => {
    if (key === "playline.code" || key === "playline.guest") onChange();
  });
}
