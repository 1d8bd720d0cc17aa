// "This is…": giving a player's record to the listed student whom they really are, and taking it back.

import { say } from "../shared/language.js";
import * as api from "./api.js";
import { askByName, toast } from "./dialog.js";
import { earnedNote, earnings, listLineIn } from "./phrases.js";
import { pickStudent, stopPicking } from "./pick-student.js";
import { STUDENT_WORDS as WORDS } from "./student-words.js";

/** @import { Earner } from "./types.js" */

/** @param {Earner} double */
export function askWhoItIs(double) {
  pickStudent({
    title: say(WORDS.whoIs, { name: double.name }),
    help: say(WORDS.mergeHelp),
    note: earnings(double.earned),
    like: double.name,
    except: double.player,
    pick: (student) => askToMerge(double, student),
  });
}

/**
 * @param {Earner} double
 * @param {import("./pick-student.js").Picked} picked
 */
function askToMerge({ player, name, earned }, picked) {
  const student = listLineIn(picked);
  const run = async () => {
    await api.merge(player, picked.player);
    stopPicking();
    toast(say(WORDS.merged, { student }));
  };
  askByName({
    title: say(WORDS.mergeTitle, { name, student }),
    text: say(WORDS.mergeEffect),
    content: [earnedNote(name, earned), earnedNote(student, picked.earned)],
    actions: [{ label: say(WORDS.merge), run }],
  });
}

/**
 * @param {Earner} merged
 * @param {string} student Whom they were merged into.
 */
export function askToUnmerge({ player, name, earned }, student) {
  const run = async () => {
    await api.change(`players/${player}/unmerge`);
    toast(say(WORDS.unmerged, { name }));
  };
  askByName({
    title: say(WORDS.unmergeTitle, { name, student }),
    text: say(WORDS.unmergeEffect),
    content: [earnedNote(name, earned)],
    actions: [{ label: say(WORDS.unmerge), run }],
  });
}
