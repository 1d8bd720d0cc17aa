// The part of a student's card that spans the term: their exams, and who was merged into them.

import { say } from "../shared/language.js";
import { find, part, setText } from "../shared/page.js";
import { actionButton, actionRow } from "./action-row.js";
import * as api from "./api.js";
import { askByName, attempt, toast } from "./dialog.js";
import { askToUnmerge } from "./merge.js";
import { earnedNote, earnings, listLineIn, nameOf } from "./phrases.js";
import { pickStudent, stopPicking } from "./pick-student.js";
import { STUDENT_WORDS as WORDS } from "./student-words.js";

/** @import { Exam, PlayerRecord } from "./types.js" */

const dialog = find("#student", HTMLDialogElement);
const examRows = part("#exam-rows");
const mergedRows = part("#merged-rows");

let latestLoad = 0;

/**
 * The server reads the results file for this, so it is not part of each refresh.
 * @param {number} player
 * @param {string} name
 */
export async function loadRecord(player, name) {
  const turn = ++latestLoad;
  try {
    const record = await api.record(player);
    if (turn === latestLoad) draw(record, player, name);
  } catch (failure) {
    if (turn !== latestLoad) return;
    clearRecord();
    setText(part("#earned"), api.explain(failure));
  }
}

export function clearRecord() {
  latestLoad++;
  for (const element of [part("#earned"), examRows, mergedRows]) element.replaceChildren();
  part("#exams").hidden = true;
  part("#merged").hidden = true;
}

/**
 * @param {PlayerRecord} record
 * @param {number} player
 * @param {string} name
 */
function draw({ earned, exams, exams_left_out, merged }, player, name) {
  const buttons = () => [...part("#term").querySelectorAll("button")];
  const focused = buttons().findIndex((it) => it === document.activeElement);
  setText(part("#earned"), say(WORDS.inAll, { earned: earnings(earned) }));
  part("#exams").hidden = exams.length === 0;
  examRows.replaceChildren(...exams.map((exam) => examRow(exam, player)));
  setText(part("#exams-left-out"), exams_left_out > 0 ? say(WORDS.examsLeftOut, { n: exams_left_out }) : "");
  part("#merged").hidden = merged.length === 0;
  mergedRows.replaceChildren(...merged.map((it) => mergedRow({ ...it, name: nameOf(it) }, name)));
  buttons()[focused]?.focus();
}

/**
 * @param {Exam} exam
 * @param {number} player Whose card it is.
 */
function examRow(exam, player) {
  const isTheirs = exam.owner.player === player;
  const facts = [
    result(exam),
    exam.void && say(WORDS.isVoid),
    exam.sat_by.player !== player && say(WORDS.satBy, { name: nameOf(exam.sat_by) }),
    !isTheirs && say(WORDS.givenTo, { name: nameOf(exam.owner) }),
  ];
  const setVoid = () => attempt(dialog, () => api.change(`exams/${exam.exam}`, { void: !exam.void }));
  const takeBack = () => attempt(dialog, () => api.change(`exams/${exam.exam}`, { player }));
  const row = actionRow(exam.time, facts.filter(Boolean).join(" · "), [
    isTheirs ? actionButton(WORDS.giveExam, () => askWhoseItIs(exam)) : actionButton(WORDS.takeExamBack, takeBack),
    actionButton(exam.void ? WORDS.unvoid : WORDS.void, setVoid),
  ]);
  row.classList.toggle("uncounted-exam", exam.void || !isTheirs);
  return row;
}

/**
 * An exam's total, or why it can be no score.
 * @param {Exam} exam
 */
function result({ games, solved, total, worst, finished, repeatable }) {
  if (!finished) return say(WORDS.examUnfinished, { games });
  if (solved < games) return say(WORDS.examUnsolved, { solved, games });
  return say(repeatable ? WORDS.examResult : WORDS.examUnrepeatable, { total, worst });
}

/**
 * @param {import("./types.js").Earner} merged
 * @param {string} student
 */
function mergedRow(merged, student) {
  const unmerge = actionButton(WORDS.unmerge, () => askToUnmerge(merged, student));
  return actionRow(merged.name, earnings(merged.earned), [unmerge]);
}

/** @param {Exam} exam */
function askWhoseItIs(exam) {
  pickStudent({
    title: say(WORDS.whoseExam),
    help: say(WORDS.giveExamHelp),
    note: `${exam.time} · ${result(exam)}`,
    like: exam.sat_by.player === exam.owner.player ? "" : nameOf(exam.sat_by),
    except: exam.owner.player,
    pick: (student) => askToGive(exam, student),
  });
}

/**
 * @param {Exam} exam
 * @param {import("./pick-student.js").Picked} picked
 */
function askToGive(exam, picked) {
  const student = listLineIn(picked);
  const run = async () => {
    await api.change(`exams/${exam.exam}`, { player: picked.player });
    stopPicking();
    toast(say(WORDS.examGiven, { student }));
  };
  askByName({
    title: say(WORDS.giveExamTitle, { name: nameOf(exam.owner), student }),
    text: `${exam.time} · ${result(exam)}. ${say(WORDS.giveExamEffect)}`,
    content: [earnedNote(student, picked.earned)],
    actions: [{ label: say(WORDS.give), run }],
  });
}
