// One student, opened: how they are doing, and what the teacher can do about it.

import { isolate, language, say } from "../shared/language.js";
import { nameTag } from "../shared/names.js";
import { find, make, part, setText } from "../shared/page.js";
import * as api from "./api.js";
import { askByName, attempt, openDialog, showError, toast } from "./dialog.js";
import { askWhoItIs } from "./merge.js";
import { currentGame, displayName, doing, listedAs, record, whyUncounted } from "./phrases.js";
import { clearRecord, loadRecord } from "./student-record.js";
import { STUDENT_WORDS as WORDS } from "./student-words.js";
import { currentToken } from "./token.js";

/** @typedef {import("./types.js").Player} Player */
/** @typedef {Player & Partial<import("./types.js").Closer>} Student The rest follows the list's part. */

/** The most names that a question spells out. */
const MAX_NAMED = 12;

const dialog = find("#student", HTMLDialogElement);
/** @type {Student | null} */
let opened = null;
let hasRefreshFailed = false;

/** @param {Player} player */
export function openStudent(player) {
  clearRecord();
  draw(player);
  openDialog(dialog);
  refreshStudent();
  refreshRecord();
}

/** @param {number} id */
export async function openStudentById(id) {
  const player = await api.player(id);
  if (currentToken() !== null) openStudent(player);
}

function refreshRecord() {
  if (opened) loadRecord(opened.id, displayName(opened));
}

export async function refreshStudent() {
  if (!opened) return;
  const { id } = opened;
  try {
    const student = await api.player(id);
    if (opened?.id !== id) return;
    const hasSatAnExam = student.exams !== opened.exams;
    draw(student);
    if (hasSatAnExam) refreshRecord();
    // The failure of one of the teacher's actions stays until the next.
    if (hasRefreshFailed) showError(dialog, "");
    hasRefreshFailed = false;
  } catch (failure) {
    if (opened?.id !== id) return;
    hasRefreshFailed = true;
    showError(dialog, api.explain(failure));
  }
}

/** @param {Student} student */
function draw(student) {
  opened = student;
  const { name, list_name, status, guesses = [], at_address = 0 } = student;
  setText(part("#student-name"), displayName(student));
  replace(part("#facts"), facts(student));
  replace(
    part("#guesses"),
    guesses.map(({ guess, strikes, balls }) =>
      make("li", "", make("b", "", guess), ` ${strikes}S ${balls}B`),
    ),
  );
  part("#new-code").hidden = name === null;
  part("#this-is").hidden = list_name !== null;
  part("#readmit").hidden = status !== "removed";
  // A listed student's name lasts, so it can be mended while they are away.
  part("#rename").hidden = status === "absent" && list_name === null;
  part("#remove").hidden = status === "removed" || status === "absent";
  part("#remove-address").hidden = part("#remove").hidden || at_address < 2;
}

/** @param {Student} student */
function facts(student) {
  const { exams, best_exam, contest, address, connection, last_refused: refused } = student;
  const game = currentGame(student);
  const best = best_exam ?? say(WORDS.noExam);
  /** @type {[string[], string | null | undefined | false][]} */
  const rows = [
    [WORDS.listedAs, student.list_name && `${listedAs(student)} · ${isolate(student.list_name)}`],
    [WORDS.status, doing(student) !== game && doing(student)],
    [WORDS.attendance, whyUncounted(student)],
    [WORDS.record, student.status !== "absent" && record(student)],
    [WORDS.bestExam, exams > 0 && say(WORDS.examOf, { best, exams })],
    [WORDS.address, address && (connection?.script ? say(WORDS.script, { address }) : address)],
    [WORDS.lastRefused, refused && `${refused.line ?? ""}\n${refused.reason[language()]}`.trim()],
    [WORDS.game, contest === "race" ? `${game}\n${say(WORDS.guessesHidden)}` : game],
  ];
  return rows.flatMap(([term, text]) =>
    text ? [make("dt", "", say(term)), Object.assign(make("dd", "", text), { translate: false })] : [],
  );
}

/**
 * Leaves the same text alone, so that an address can be selected and copied.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
function replace(parent, children) {
  const text = children.map((child) => child.textContent).join("");
  if (parent.textContent !== text) parent.replaceChildren(...children);
}

/** @param {Student} student */
function rename(student) {
  /** @param {string} name */
  const run = async (name) => void (await api.change(`players/${student.id}/rename`, { name }));
  const restore = async () => void (await api.change(`players/${student.id}/restore-name`));
  const { list_name } = student;
  const actions = [{ label: say(WORDS.rename), run }];
  if (list_name !== null && list_name !== student.name) {
    actions.unshift({ label: say(WORDS.restoreName), run: restore });
  }
  askByName({
    title: say(WORDS.renameTitle, { name: displayName(student) }),
    text: list_name === null ? say(WORDS.renameRule) : say(WORDS.renameListedRule, { name: list_name }),
    value: student.name ?? "",
    actions,
  });
}

/** @param {Student} student */
function newCode(student) {
  const title = say(WORDS.newCodeTitle, { name: displayName(student) });
  const run = async () => {
    /** @type {import("./types.js").NewCode} */
    const { code } = await api.change(`players/${student.id}/new-code`);
    const content = [make("p", "", nameTag(displayName(student)))];
    const text = `${say(WORDS.newCodeUse)} ${say(student.section ? WORDS.reprintSlip : WORDS.shownOnce)}`;
    return { title: say(WORDS.newCode), text, content, code };
  };
  askByName({ title, text: say(WORDS.newCodeEffect), actions: [{ label: say(WORDS.issue), run }] });
}

/** @param {Student} student */
async function merge(student) {
  const { earned } = await api.record(student.id);
  if (!dialog.open) return;
  dialog.close();
  askWhoItIs({ player: student.id, name: displayName(student), earned });
}

/** @param {Student} student */
async function readmit(student) {
  await api.change(`players/${student.id}/readmit`);
  dialog.close();
  toast(say(WORDS.readmitted, { name: displayName(student) }));
}

/**
 * @param {Player[]} players
 * @param {() => void} [done]
 */
export function askToRemove(players, done) {
  const names = players.slice(0, MAX_NAMED).map(displayName).map(isolate).join(", ");
  const more = players.length - MAX_NAMED;
  const who = more > 0 ? say(WORDS.andMore, { names, n: more }) : names;
  const body = { players: players.map(({ id }) => id) };
  confirmRemoval(say(WORDS.removeTitle, { who }), say(WORDS.removeEffect), body, done);
}

/** @param {Student} student */
function removeAddress({ address, at_address = 0 }) {
  const title = say(WORDS.removeAddressTitle, { address: address ?? "", n: at_address });
  confirmRemoval(title, `${say(WORDS.sharedAddress)} ${say(WORDS.removeEffect)}`, { address });
}

/**
 * @param {string} title
 * @param {string} text
 * @param {object} body
 * @param {() => void} [done]
 */
function confirmRemoval(title, text, body, done) {
  const run = async () => {
    /** @type {import("./types.js").Removal} */
    const { removed } = await api.change("remove", body);
    toast(say(WORDS.removed, { n: removed }));
    dialog.close();
    done?.();
  };
  askByName({ title, text, actions: [{ label: say(WORDS.remove), danger: true, run }] });
}

part("#rename").addEventListener("click", () => opened && rename(opened));
part("#new-code").addEventListener("click", () => opened && newCode(opened));
part("#this-is").addEventListener("click", () => attempt(dialog, async () => opened && merge(opened)));
part("#readmit").addEventListener("click", () => attempt(dialog, async () => opened && readmit(opened)));
part("#remove").addEventListener("click", () => opened && askToRemove([opened]));
part("#remove-address").addEventListener("click", () => opened && removeAddress(opened));
api.changes.addEventListener("change", refreshRecord);
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  opened = null;
  clearRecord();
  for (const selector of ["#student-name", "#facts", "#guesses"]) part(selector).replaceChildren();
});
