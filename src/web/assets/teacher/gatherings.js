// The notices that much of a section came at a time that its register does not count.

import { say } from "../shared/language.js";
import { make, part } from "../shared/page.js";
import { actionButton } from "./action-row.js";
import * as api from "./api.js";
import { dayName } from "./days.js";
import { toast } from "./dialog.js";
import { REGISTER_WORDS as WORDS } from "./register-words.js";

/** @import { Gathering } from "./types.js" */

/** The server reads a term's visits to find them, so they are not part of each refresh. */
const REFRESH_MS = 60_000;
/** The latest so many stand above the class. The others follow as those are settled. */
const MAX_SHOWN = 3;

const notices = part("#gatherings");

/** @type {Gathering[]} */
let gatherings = [];
let dueAt = 0;
let isFetching = false;
/** What is drawn, so that the same notices keep their focus. */
let drawn = "";

/** Asks the server if it is time to, and if the teacher can see the answer. */
export async function refreshGatherings() {
  const isCovered = document.hidden || document.querySelector("#register[open]") !== null;
  if (isFetching || isCovered || Date.now() < dueAt) return;
  isFetching = true;
  dueAt = Date.now() + REFRESH_MS;
  try {
    const found = await api.gatherings();
    // A decision or the lock has come meanwhile, and the answer may be older than it.
    if (dueAt === 0) return;
    gatherings = latestFirst(found).slice(0, MAX_SHOWN);
    drawGatherings();
  } catch {
    // The page's own refresh says that the server does not answer.
  } finally {
    isFetching = false;
  }
}

export function drawGatherings() {
  const shown = JSON.stringify(gatherings.map(sentence));
  if (shown === drawn) return;
  drawn = shown;
  notices.replaceChildren(...gatherings.map((it) => gatheringNotice(it, decideWithToast)));
}

export function forgetGatherings() {
  gatherings = [];
  dueAt = 0;
  drawGatherings();
}

/** @param {Gathering[]} gatherings */
export function latestFirst(gatherings) {
  return [...gatherings].sort((a, b) => b.day.localeCompare(a.day));
}

/** @param {Gathering} gathering */
function sentence({ label, day, from, to, students, of, has_class }) {
  const words = has_class ? WORDS.gatheringOutsideHours : WORDS.gathering;
  return say(words, { label, day: dayName(day), from, to, students, of });
}

/**
 * @param {Gathering} gathering
 * @param {(decide: () => Promise<string>) => unknown} run Runs a decision, which says what it did.
 */
export function gatheringNotice(gathering, run) {
  const { section, label, day, from, hours_to, has_class } = gathering;
  const settled = () => {
    gatherings = gatherings.filter((it) => it.section !== section || it.day !== day);
    drawGatherings();
  };
  const add = async () => {
    await api.setHours(section, day, { from, to: hours_to });
    settled();
    return say(WORDS.gatheringAdded, { label, day: dayName(day) });
  };
  const dismiss = async () => {
    await api.removeDay(section, day);
    settled();
    return say(WORDS.gatheringDismissed, { day: dayName(day) });
  };
  const buttons = has_class
    ? [actionButton(WORDS.useGathering, () => run(add), "primary")]
    : [actionButton(WORDS.addGathering, () => run(add), "primary"), actionButton(WORDS.removeDay, () => run(dismiss))];
  const text = Object.assign(make("span", "", sentence(gathering)), { translate: false });
  return make("li", "note", text, make("span", "actions", ...buttons));
}

/** @param {() => Promise<string>} decide */
async function decideWithToast(decide) {
  try {
    toast(await decide());
  } catch (failure) {
    toast(api.explain(failure));
  }
}

api.changes.addEventListener("change", () => (dueAt = 0));
