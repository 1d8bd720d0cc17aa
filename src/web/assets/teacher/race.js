// Starting a race, watching its clock, and ending it early.

import { clockText } from "../shared/clock.js";
import { say } from "../shared/language.js";
import { find, part, setText } from "../shared/page.js";
import { onSubmit } from "../shared/submit.js";
import * as api from "./api.js";
import { ask, attempt, openDialog, toast } from "./dialog.js";
import { WORDS } from "./words.js";

const dialog = find("#race", HTMLDialogElement);

/** @param {import("./types.js").Overview} overview */
export function showRace({ race, section, unnamed }) {
  const title = say(WORDS.raceTool) + (race ? ` ${clockText(race.seconds_left)}` : "");
  setText(part("#open-race"), title);
  setText(part("#race-title"), title);
  part("#open-race").classList.toggle("primary", race !== null);
  part("#race-setup").hidden = part("#start-race").hidden = race !== null;
  part("#end-race").hidden = race === null;
  setText(part("#race-progress"), race ? say(WORDS.raceProgress, race) : "");
  setText(part("#race-entry"), say(section ? WORDS.raceIsForTheList : WORDS.raceIsForNames));
  setText(part("#race-unnamed"), unnamed > 0 ? say(WORDS.unnamed, { n: unnamed }) : "");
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
    actions: [{ label: say(WORDS.endRace), danger: true, run }],
  });
}

part("#open-race").addEventListener("click", () => openDialog(dialog));
onSubmit(find("form", HTMLFormElement, dialog), () => attempt(dialog, start));
part("#end-race").addEventListener("click", askToEnd);
