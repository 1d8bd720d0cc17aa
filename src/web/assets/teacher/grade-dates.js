// The dates between which a section's exams count: their fields, and keeping them on the server.

import { find } from "../shared/page.js";
import * as api from "./api.js";
import { SECTION_WORDS as WORDS } from "./section-words.js";

/** @import { Dates } from "./types.js" */
/** @typedef {{day: HTMLInputElement, time: HTMLInputElement}} Fields */

const since = { day: find("#since-day", HTMLInputElement), time: find("#since-time", HTMLInputElement) };
const until = { day: find("#until-day", HTMLInputElement), time: find("#until-time", HTMLInputElement) };

/** @type {Promise<unknown>} The latest request to store dates. They go one by one, so the last wins. */
let storing = Promise.resolve();
/** The dates that the server has or is being sent, or nothing if that has failed. */
let stored = "";

/**
 * Another screen may have changed them, so they are read afresh.
 * @param {number} section
 * @returns {Promise<Dates>}
 */
export async function storedDates(section) {
  await storing;
  const found = (await api.sections()).find((it) => it.section === section);
  return { since: found?.since ?? null, until: found?.until ?? null };
}

/**
 * @param {number} section
 * @param {Dates} dates
 */
export async function storeDates(section, dates) {
  if (JSON.stringify(dates) === stored) return;
  stored = JSON.stringify(dates);
  const request = storing.then(() => api.setDates(section, dates));
  storing = request.catch(() => (stored = ""));
  await request;
}

/** @param {Dates} dates */
export function showDates(dates) {
  stored = JSON.stringify(dates);
  fill(since, dates.since ?? "");
  fill(until, dates.until ?? "");
}

/**
 * @param {Fields} fields
 * @param {string} date
 */
function fill({ day, time }, date) {
  [day.value, time.value = ""] = date.split("T");
  time.disabled = !day.value;
}

/** @returns {Dates} */
export function typedDates() {
  return { since: read(since), until: read(until) };
}

/** @param {Fields} fields */
function read({ day, time }) {
  // A field that is half typed has the value of an empty one.
  if (!day.validity.valid || (day.value && !time.validity.valid)) throw api.refusal(WORDS.halfTyped);
  if (!day.value) return null;
  return time.value ? `${day.value}T${time.value}` : day.value;
}

/** @param {() => void} changed */
export function onDatesChange(changed) {
  for (const { day, time } of [since, until]) {
    const update = () => {
      time.disabled = !day.value;
      changed();
    };
    for (const field of [day, time]) {
      field.addEventListener("change", update);
      // Typing a part of an empty field, or clearing the last part, is no change of its value.
      field.addEventListener("keyup", () => field.value || update());
    }
  }
}
