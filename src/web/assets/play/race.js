// The race: its invitation, its clock, and the player's place.

import { clockText } from "../shared/clock.js";
import { say } from "../shared/language.js";
import { make, part, setText } from "../shared/page.js";
import { dropQuestion } from "../shared/question.js";
import { REFUSALS } from "./causes.js";
import { confirmCost } from "./dialogs.js";
import { costOfHint, gameUnderWay, isHinted, onPress, tiles } from "./parts.js";
import { play, refresh, state } from "./state.js";
import { WORDS } from "./words.js";

/** @typedef {import("./types.js").Race} Race */

const TICK_MS = 250;
const PLACE_REFRESH_MS = 5000;
const LAST_SECONDS = 10;

/** Whether the question that is open is about joining. */
let asking = false;

/**
 * @param {import("./types.js").View | null} view
 * @param {boolean} inGame Whether a game covers the start screen, and with it the race's card.
 */
export function drawRace(view, inGame) {
  const race = view?.race;
  const invited = race?.may_join === true;
  if (asking && !invited) dropQuestion();
  const why = race?.seconds_left && !race.entry && !invited ? refusalOf(race) : "";
  part("#invitation").hidden = !(inGame && (invited || why));
  for (const it of document.querySelectorAll(".race-refusal")) setText(it, why);
  part("#race .enter-code").hidden = !why || race?.refusal !== "not_on_the_list";
  part("#invitation .join-race").hidden = !invited;
  part("#race .join-race").hidden = !invited;
  // A race that has ended is news only to those who ran in it.
  part("#race").hidden = !race || (race.seconds_left === null && !race.entry);
  if (race) drawCard(race);
  drawClocks();
}

/** @param {Race} race */
function refusalOf({ refusal }) {
  return say(REFUSALS[refusal ?? ""] ?? WORDS.raceClosed);
}

/** @param {Race} race */
function cardTitle({ games, seconds_left, entry }) {
  if (seconds_left === null) return WORDS.raceOver;
  if (!entry) return WORDS.raceIsOn;
  return entry.solved === games ? WORDS.raceFinished : WORDS.raceLeft;
}

/** @param {Race} race */
function drawCard(race) {
  const { games, seconds_left, secrets, entry } = race;
  const ended = seconds_left === null;
  const details = [];
  if (entry) {
    const { rank, solved, guesses } = entry;
    const place = rank ? say(ended ? WORDS.place : WORDS.placeSoFar, { rank }) : say(WORDS.unranked);
    details.push(make("p", "place", place));
    // Only a solved game's guesses count.
    const progress = solved > 0 ? WORDS.raceProgress : WORDS.solveToRank;
    details.push(make("p", "", say(progress, { solved, guesses, games })));
  } else {
    details.push(make("p", "", say(WORDS.raceRules, { games })));
  }
  const revealed = secrets.map((secret) => make("span", "tiles", ...tiles([...secret])));
  if (revealed.length > 0) details.push(make("p", "secrets", say(WORDS.secrets), ...revealed));
  setText(part("#race h2"), say(cardTitle(race)));
  part("#race .clock").hidden = ended;
  part("#race .details").replaceChildren(...details);
}

function drawClocks() {
  const elapsed = Math.floor((performance.now() - state.viewTime) / 1000);
  const seconds = Math.max(0, (state.view?.race?.seconds_left ?? 0) - elapsed);
  for (const clock of document.querySelectorAll(".clock")) {
    setText(clock, clockText(seconds));
    clock.classList.toggle("urgent", seconds <= LAST_SECONDS);
  }
}

async function joinRace() {
  const cost = state.view && !state.outage && costOfJoining(state.view);
  asking = true;
  const wanted = !cost || (await confirmCost(WORDS.joinRaceNow, cost, WORDS.joinRace));
  asking = false;
  if (wanted) play("race");
}

/** @param {import("./types.js").View} view */
function costOfJoining(view) {
  const game = gameUnderWay(view);
  if (!game || game.moves === 0) return null;
  const counts = game.kind === "baseball" && game.ranked && isHinted(game);
  return counts ? `${say(WORDS.gameEnds)} ${costOfHint(game)}` : say(WORDS.costOfRace);
}

onPress(".join-race", joinRace);
setInterval(() => {
  if (state.view?.race?.seconds_left) drawClocks();
}, TICK_MS);
// Others are still overtaking whoever has finished.
setInterval(() => {
  const race = state.view?.race;
  if (race?.seconds_left && race.entry?.rank && !state.outage) refresh();
}, PLACE_REFRESH_MS);
