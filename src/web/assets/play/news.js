// News from the server: what has happened to the player that the screen does not show.
//
// News comes unasked, often between two quick moves. So an item goes only when two things are
// true: the player has moved on, and it has been on the screen for long enough to be read.

/** @import { Phrase } from "../shared/language.js" */

const READING_MS = 10_000;

/** @type {{phrase: Phrase, hasHadItsTime: boolean, isPast: boolean}[]} */
let items = [];

/**
 * @param {Phrase} phrase
 * @param {() => void} redraw Called when the item has had its time.
 */
export function addNews(phrase, redraw) {
  const item = { phrase, hasHadItsTime: false, isPast: false };
  moveOnFromNews();
  items = [...items.filter((other) => isShown(other) && other.phrase[0] !== phrase[0]), item];
  setTimeout(() => {
    item.hasHadItsTime = true;
    redraw();
  }, READING_MS);
}

/** The player has sent a line, or the situation has changed. */
export function moveOnFromNews() {
  for (const item of items) item.isPast = true;
}

export function clearNews() {
  items = [];
}

/** The news to show, oldest first. */
export function currentNews() {
  return items.filter(isShown).map(({ phrase }) => phrase);
}

/** @param {typeof items[number]} item */
function isShown({ hasHadItsTime, isPast }) {
  return !(hasHadItsTime && isPast);
}
