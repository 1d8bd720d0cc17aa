// Showing the browser's code: in the strip after a new name, in the name dialog, and in a question.
//
// Whoever is at the browser after a class may be the next student. So a code is on the screen only
// while the server keeps confirming that the class in which it was made is still running. A code
// that was typed or scanned is on its owner's paper, and is never shown.
//
// There is one exception. A name that is taken after the class's end, as for homework, has no
// running class. Its code is shown once, in the strip, for a few minutes.

import { say } from "../shared/language.js";
import { deadline, find, make, part, setText } from "../shared/page.js";
import { classOfCode, lookUp, namedCode } from "./identity.js";
import { gameUnderWay, onPress } from "./parts.js";
import { redraw, state } from "./state.js";
import { WORDS } from "./words.js";

/** @import { Known } from "./identity.js" */
/** @import { View } from "./types.js" */

const ASK_AGAIN_MS = 2000;
const ANSWER_MS = 4000;
const SHOW_AFTER_CLASS_MS = 5 * 60 * 1000;

const myCode = find("#my-code", HTMLDetailsElement);
const questionAdvice = make("p", "");
const questionOutput = Object.assign(make("output", ""), { translate: false });

/** What a question includes to show the code, or to say where it is. `drawCode` fills it. */
export const CODE_IN_QUESTION = [questionAdvice, questionOutput];

/**
 * The page asks the server only while something on the screen has a place for the code, and
 * forgets the answer afterwards. `holder` is `null` if the latest request got no confirmation.
 * @type {{isAnswered: boolean, holder: Known | null} | null}
 */
let inquiry = null;

/** @param {View | null} view It is `null` unless the screen is that player's own. */
export function drawCode(view) {
  const isStripDue = view !== null && hasRoomForNewCode(view);
  const hasPlace = isStripDue || myCode.open || questionOutput.isConnected;
  if (!hasPlace || document.hidden) inquiry = null;
  else if (!inquiry) keepAsking();

  const isWaiting = !inquiry?.isAnswered;
  const holder = inquiry?.holder?.code === namedCode() ? inquiry.holder : null;
  const code = holder?.class_is_running ? holder.code : "";
  const isAfterClass = state.named?.view.room.class_is_running === false;
  const newCode = isAfterClass ? (holder?.code ?? "") : code;

  // The strip takes its room before the answer comes, so that nothing moves under a finger.
  part("#reminder").hidden = !isStripDue || !(isWaiting || newCode);
  setText(part("#reminder span"), say(isAfterClass ? WORDS.keepCodeNow : WORDS.keepCode));
  setText(part("#reminder output"), isStripDue ? newCode : "");

  const whyNoCode = state.view?.player.code === null ? WORDS.codeReplaced : WORDS.whereCodeIs;
  setText(part("#my-code output"), myCode.open ? code : "");
  setText(part("#my-code p"), isWaiting ? "" : say(code ? WORDS.codeMeans : whyNoCode));

  setText(questionOutput, questionOutput.isConnected ? code : "");
  setText(questionAdvice, isWaiting ? "" : say(code ? WORDS.keepThisCode : whyNoCode));
}

/**
 * A new name's code is shown unasked until its owner closes it, but it makes room for a game.
 * @param {View} view
 */
function hasRoomForNewCode(view) {
  if (state.named?.view.room.class !== view.room.class) return false;
  const { view: viewAtNaming, time } = state.named;
  const hasHadItsTime = viewAtNaming.room.class_is_running
    ? !view.room.class_is_running
    : Date.now() - time >= SHOW_AFTER_CLASS_MS;
  const isSameScreen = JSON.stringify(view.screen) === JSON.stringify(viewAtNaming.screen);
  return !hasHadItsTime && (isSameScreen || !gameUnderWay(view));
}

/** Starts an inquiry, and renews its answer until `drawCode` drops it. */
async function keepAsking() {
  /** @type {typeof inquiry} */
  const own = { isAnswered: false, holder: null };
  inquiry = own;
  while (inquiry === own) {
    own.holder = await holderInSameClass();
    own.isAnswered = true;
    redraw();
    await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
  }
}

/** The code's owner, if the server says that its current class is the one that made the code. */
async function holderInSameClass() {
  const code = namedCode();
  const madeIn = classOfCode();
  if (code === null || madeIn === null) return null;
  const holder = await lookUp(code, deadline(ANSWER_MS)).catch(() => null);
  return holder?.class === madeIn ? holder : null;
}

onPress("#reminder button", () => {
  state.named = null;
  redraw();
});
myCode.addEventListener("toggle", redraw);
document.addEventListener("visibilitychange", redraw);
