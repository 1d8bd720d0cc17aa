// A section's grades: the table, its deadline, and the same as a file.

import { language, say } from "../shared/language.js";
import { nameTag } from "../shared/names.js";
import { find, part, setText } from "../shared/page.js";
import { recall, remember, THIS_BROWSER } from "../shared/storage.js";
import * as api from "./api.js";
import { attempt, openDialog, showError } from "./dialog.js";
import { download } from "./downloads.js";
import { SECTION_WORDS as WORDS } from "./section-words.js";
import { table } from "./table.js";

/** @import { Grade, Section } from "./types.js" */

const { number, name, classes, exams, total, worst, time } = WORDS;
const HEADINGS = [number, name, classes, exams, total, worst, time];

const dialog = find("#grades", HTMLDialogElement);
const day = find("#until-day", HTMLInputElement);
const minute = find("#until-time", HTMLInputElement);
const summary = part("#grade-summary");

let section = 0;
let latestLoad = 0;

/** @param {Section} chosen */
export function openGrades(chosen) {
  section = chosen.section;
  [day.value, minute.value = ""] = (recall(`deadline.${section}`, THIS_BROWSER) ?? "").split("T");
  setText(part("#grades-title bdi"), chosen.label);
  openDialog(dialog);
  load();
}

/** @returns {Record<string, string>} */
function query() {
  // A field that is half typed has the value of an empty one.
  if (!day.validity.valid || (day.value && !minute.validity.valid)) {
    const [ko, en] = WORDS.halfTyped;
    throw new api.Refusal({ error: "bad_until", reason: { ko, en } });
  }
  const until = minute.value ? `${day.value}T${minute.value}` : day.value;
  return { section: String(section), ...(day.value && { until }) };
}

async function load() {
  const turn = ++latestLoad;
  minute.disabled = !day.value;
  setText(part("#grade-note"), "");
  try {
    const asked = query();
    remember(`deadline.${section}`, asked.until ?? null, THIS_BROWSER);
    const { rows } = await api.grades(asked);
    if (turn !== latestLoad) return;
    const graded = rows.filter((row) => row.total !== null).length;
    const counts = { n: rows.length, graded, missing: rows.length - graded };
    const scope = asked.until
      ? say(WORDS.until, { until: asked.until.replace("T", " ") })
      : say(WORDS.noDeadline);
    setText(summary, `${scope} ${say(WORDS.handedIn, counts)}`);
    part("#grade-table").replaceChildren(table(HEADINGS, rows.map(cells)));
    showError(dialog, "");
  } catch (failure) {
    if (turn !== latestLoad) return;
    clear();
    showError(dialog, api.explain(failure));
  }
}

/** @param {Grade} grade */
function cells({ number, name, classes, exams, total, worst, time }) {
  const figures = [classes, exams, total, worst].map((it) => it?.toLocaleString(language()) ?? "–");
  return [nameTag(number ?? "–", ""), nameTag(name, ""), ...figures, time ?? "–"];
}

function clear() {
  latestLoad++;
  setText(summary, "");
  part("#grade-table").replaceChildren();
}

for (const field of [day, minute]) {
  field.addEventListener("change", load);
  // Typing a part of an empty field, or clearing the last part, is no change of its value.
  field.addEventListener("keyup", () => field.value || load());
}
part("#workbook-held").hidden = isSecureContext;
part(`#grades [value="grades.${isSecureContext ? "xlsx" : "csv"}"]`).classList.add("primary");
for (const button of dialog.querySelectorAll("button")) {
  const save = () => download(button.value, { ...query(), lang: language() }, part("#grade-note"));
  if (button.value) button.addEventListener("click", () => attempt(dialog, save));
}
dialog.addEventListener("close", () => dialog.open || clear());
