// A section's grades: the table, and the same as a file.

import { language, say } from "../shared/language.js";
import { nameTag } from "../shared/names.js";
import { find, make, part, setText } from "../shared/page.js";
import * as api from "./api.js";
import { attempt, openDialog, showError, showFailure } from "./dialog.js";
import { download } from "./downloads.js";
import { onDatesChange, showDates, storeDates, storedDates, typedDates } from "./grade-dates.js";
import { SECTION_WORDS as WORDS } from "./section-words.js";
import { openStudentById } from "./student.js";
import { table } from "./table.js";
import { currentToken } from "./token.js";

/** @import { Dates, Grade, SectionName } from "./types.js" */

const dialog = find("#grades", HTMLDialogElement);
const summary = part("#grade-summary");
const tableBox = part("#grade-table");

let section = 0;
let latestLoad = 0;

/** @param {SectionName} chosen */
export async function openGrades(chosen) {
  // A sheet that is asked for before the dates have come would count every exam.
  const dates = await storedDates(chosen.section);
  if (currentToken() === null) return;
  clear();
  section = chosen.section;
  showDates(dates);
  setText(part("#grades-title bdi"), chosen.label);
  openDialog(dialog);
  load();
}

/**
 * @param {Dates} dates
 * @returns {Record<string, string>}
 */
function query({ since, until }) {
  return { section: String(section), ...(since && { since }), ...(until && { until }) };
}

async function load() {
  const turn = ++latestLoad;
  setText(part("#grade-note"), "");
  showError(dialog, "");
  try {
    const dates = typedDates();
    // The grades can be read even while the results file takes no writes.
    storeDates(section, dates).catch((failure) => {
      if (turn === latestLoad || !dialog.open) showFailure(dialog, failure);
    });
    const { rows } = await api.grades(query(dates));
    if (turn === latestLoad) draw(rows, dates);
  } catch (failure) {
    if (turn !== latestLoad) return;
    clear();
    showError(dialog, api.explain(failure));
  }
}

/**
 * @param {Grade[]} rows
 * @param {Dates} dates
 */
function draw(rows, dates) {
  const graded = rows.filter((row) => row.total !== null).length;
  const counts = { n: rows.length, graded, missing: rows.length - graded };
  setText(summary, `${scope(dates)} ${say(WORDS.handedIn, counts)}`);

  const headings = [WORDS.number, WORDS.name, WORDS.classes, WORDS.exams, WORDS.total, WORDS.worst, WORDS.time];
  if (dates.since || dates.until) headings.push(WORDS.classesInPeriod);
  // Mending an exam redraws the table under the student's card.
  const scrolled = tableBox.firstElementChild?.scrollTop ?? 0;
  const drawn = table(headings, rows.map(cells));
  tableBox.replaceChildren(drawn);
  drawn.scrollTop = scrolled;
}

/** @param {Dates} dates */
function scope(dates) {
  const since = dates.since?.replace("T", " ");
  const until = dates.until?.replace("T", " ");
  if (since && until) return say(WORDS.sinceUntil, { since, until });
  if (since) return say(WORDS.since, { since });
  if (until) return say(WORDS.until, { until });
  return say(WORDS.noDeadline);
}

/** @param {Grade} grade */
function cells({ player, number, name, classes, exams, total, worst, time, classes_in_period }) {
  const figure = (/** @type {number | null} */ it) => it?.toLocaleString(language()) ?? "–";
  const opener = make("button", "link", nameTag(name, ""));
  opener.addEventListener("click", () => attempt(dialog, () => openStudentById(player)));
  const figures = [classes, exams, total, worst].map(figure);
  return [nameTag(number ?? "–", ""), opener, ...figures, time ?? "–", figure(classes_in_period)];
}

function clear() {
  latestLoad++;
  setText(summary, "");
  tableBox.replaceChildren();
}

onDatesChange(load);
part("#workbook-held").hidden = isSecureContext;
part(`#grades [value="grades.${isSecureContext ? "xlsx" : "csv"}"]`).classList.add("primary");
for (const button of dialog.querySelectorAll("button")) {
  const save = () => download(button.value, { ...query(typedDates()), lang: language() }, part("#grade-note"));
  if (button.value) button.addEventListener("click", () => attempt(dialog, save));
}
api.changes.addEventListener("change", () => dialog.open && load());
dialog.addEventListener("close", () => dialog.open || clear());
