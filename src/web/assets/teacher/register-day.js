// One day of a register: adding it, changing its hours, or saying that there was no class.

import { say } from "../shared/language.js";
import { find, part, setText } from "../shared/page.js";
import { onSubmit } from "../shared/submit.js";
import * as api from "./api.js";
import { dayName, hoursText } from "./days.js";
import { attempt, openDialog } from "./dialog.js";
import { REGISTER_WORDS as WORDS } from "./register-words.js";

/** @import { Register } from "./types.js" */

const dialog = find("#day", HTMLDialogElement);
const form = find("form", HTMLFormElement, dialog);
const dateField = find("#day-date", HTMLInputElement);
const fromField = find("#day-from", HTMLInputElement);
const toField = find("#day-to", HTMLInputElement);

/** @type {Pick<Register, "section" | "days" | "hours">} */
let register = { section: 0, days: [], hours: [] };
/** @type {string | null} `null` while a day is being added. */
let openedDay = null;

/**
 * A section tends to meet at the same time, so a new day starts with the latest day's hours.
 * @param {Register} shown
 */
export function askForNewDay(shown, date = "") {
  open(shown, null, shown.hours.at(-1));
  setText(part("#day-title"), say(WORDS.addDay));
  setText(part("#day-hours"), "");
  dateField.value = date;
  (date ? fromField : dateField).focus();
}

/**
 * @param {Register} shown
 * @param {string} day
 */
export function askAboutDay(shown, day) {
  const hours = shown.hours[shown.days.indexOf(day)];
  open(shown, day, hours);
  setText(part("#day-title"), say(WORDS.hoursOf, { day: dayName(day) }));
  const words = hours.by_hand ? WORDS.hoursByHand : WORDS.hoursOfClasses;
  setText(part("#day-hours"), say(words, { hours: hoursText(hours) }));
  fromField.focus();
}

/**
 * @param {Register} shown
 * @param {string | null} day
 * @param {import("./types.js").Hours | undefined} hours
 */
function open({ section, days, hours: allHours }, day, hours) {
  register = { section, days, hours: allHours };
  openedDay = day;
  dateField.disabled = day !== null;
  fromField.value = hours?.spans[0]?.from ?? "";
  toField.value = hours?.spans.at(-1)?.to ?? "";
  part("#day-choice").hidden = day !== null;
  part("#day-mending").hidden = day === null;
  part("#reset-hours").hidden = !hours?.by_hand;
  openDialog(dialog);
}

function warnOfExistingDay() {
  const hours = register.hours[register.days.indexOf(dateField.value)];
  setText(part("#day-hours"), hours ? say(WORDS.dayExists, { hours: hoursText(hours) }) : "");
}

/** @param {(section: number, day: string) => Promise<unknown>} decision */
function decide(decision) {
  attempt(dialog, async () => {
    await decision(register.section, openedDay ?? dateField.value);
    dialog.close();
  });
}

dateField.addEventListener("input", warnOfExistingDay);
onSubmit(form, () => {
  decide((section, day) => api.setHours(section, day, { from: fromField.value, to: toField.value }));
});
part("#reset-hours").addEventListener("click", () => decide(api.resetDay));
part("#remove-day").addEventListener("click", () => decide(api.removeDay));
