// Starting a race, watching its clock, and ending it early.

import * as api from "./api.js";
import { say } from "./language.js";
import { find, part, setText } from "./page.js";
import { ask } from "./question.js";
import { onSubmit } from "./submit.js";
import { attempt, openDialog, toast } from "./teacher-dialog.js";
import { WORDS } from "./teacher-words.js";

const dialog = find("#race", HTMLDialogElement);

/** @param {import("./api.js").Overview} overview */
export function showRace({ race, guests, not_joined }) {
  const title = race ? `${say(WORDS.raceTool)} ${clock(race.seconds_left)}` : say(WORDS.raceTool);
  setText(part("#open-race"), title);
  setText(part("#race-title"), title);
  part("#open-race").classList.toggle("primary", race !== null);
  part("#race-setup").hidden = part("#start-race").hidden = race !== null;
  part("#end-race").hidden = race === null;
  setText(part("#race-progress"), race ? say(WORDS.raceProgress, race) : "");
  const unnamed = guests + not_joined;
  setText(part("#race-unnamed"), unnamed > 0 ? say(WORDS.raceUnnamed, { n: unnamed }) : "");
}

/** @param {number} seconds */
function clock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

async function start() {
  const games = find("#race-games", HTMLInputElement).valueAsNumber;
  const seconds = find("#race-minutes", HTMLInputElement).valueAsNumber * 60;
  await api.change("race", { games, seconds });
  dialog.close();
  toast(say(WORDS.raceStarted));
}

function askToEnd() {
  const run = async () => {
    await api.change("race/end");
    dialog.close();
    toast(say(WORDS.raceEnded));
  };
  ask({
    title: say(WORDS.endRaceTitle),
    text: say(WORDS.endRaceEffect),
    action: { label: say(WORDS.endRace), danger: true, run },
  });
}

part("#open-race").addEventListener("click", () => openDialog(dialog));
onSubmit(find("form", HTMLFormElement, dialog), () => attempt(dialog, start));
part("#end-race").addEventListener("click", askToEnd);
