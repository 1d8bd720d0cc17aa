// A race takes over the board: its clock and standings, and then its podium and secrets.

import { clockText } from "../shared/clock.js";
import { say } from "../shared/language.js";
import { make, part, setText } from "../shared/page.js";
import { card, detail, figure, leagueList, leftOut, list, row, shownName } from "./cards.js";
import { WORDS } from "./words.js";

/** @import { Board, League, Race, Standing } from "./types.js" */

/** How long the result stays before the everyday board comes back. */
const RESULT_SECONDS = 120;
const HURRY_SECONDS = 10;

/**
 * @param {Board} board
 * @returns {"everyday" | "running" | "ended"}
 */
export function scene({ race }) {
  if (race?.state === "running") return "running";
  return (race?.seconds_since_end ?? Infinity) < RESULT_SECONDS ? "ended" : "everyday";
}

/** @param {Race} race */
export function drawClock({ seconds, seconds_left }) {
  setText(part("#time-left"), clockText(seconds_left));
  part("#clock").classList.toggle("hurry", seconds_left <= HURRY_SECONDS);
  part("#clock").style.setProperty("--share", String(seconds_left / seconds));
}

/** @param {Race} race */
export function raceCards(race) {
  /** @param {League} league */
  const rows = (league) =>
    race.standings.filter((it) => it.league === league).map((it) => standingRow(it, race.games));
  const people = rows("people");
  const scripts = rows("scripts");
  const rest = leftOut(race.entrants - race.standings.length);
  const title = say(WORDS.entrants, { n: race.entrants });
  const caption = say(WORDS.byRace);
  if (race.state === "ended") {
    const words = { title, caption, empty: say(WORDS.nobodyRaced) };
    const lists = [...list("people", people), ...leagueList("scripts", scripts), ...list("", rest)];
    return [resultCard(race), card(words, lists)];
  }
  const empty = say(WORDS.noRacers);
  const main = card({ title, caption, empty }, list("people", [...people, ...rest]));
  main.classList.add(scripts.length === 0 ? "wide" : "beside-scripts");
  if (scripts.length === 0) return [main];
  return [main, card({ title: say(WORDS.scripts), caption: "" }, list("scripts", scripts))];
}

/**
 * @param {Standing} standing
 * @param {number} games
 */
function standingRow({ rank, name, solved, guesses, seconds }, games) {
  const dots = Array.from({ length: games }, (_, game) => make("i", game < solved ? "solved" : ""));
  const progress = make("span", "progress", ...dots);
  progress.setAttribute("role", "img");
  progress.setAttribute("aria-label", say(WORDS.solved, { n: solved, games }));
  // Both figures are of the solved games alone.
  const spent = figure(solved > 0 ? say(WORDS.guesses, { n: guesses }) : "");
  return row(rank, name, progress, spent, detail(solved > 0 ? clockText(seconds) : ""));
}

/** @param {Race} race */
function resultCard({ number, games, standings, secrets = [] }) {
  const placed = standings.filter(({ rank }) => rank !== null && rank <= 3);
  // Scripts have the podium only if no person has a place, as in a rehearsal with bots.
  const league = placed.some((it) => it.league === "people") ? "people" : "scripts";
  const steps = placed.filter((it) => it.league === league).slice(0, 3);
  const podium = make("ol", league, ...steps.map((standing) => step(standing, games)));
  podium.id = "podium";
  const tiles = secrets.map((secret) => Object.assign(make("b", "", secret), { translate: false }));
  const revealed = make("p", "", make("span", "", say(WORDS.secrets)), ...tiles);
  revealed.id = "secrets";
  const heading = make("h2", "", say(WORDS.raceOver, { n: number }));
  const middle = steps.length > 0 ? podium : make("p", "empty", say(WORDS.noPodium));
  return make("section", "card result", heading, middle, revealed);
}

/**
 * @param {Standing} standing
 * @param {number} games
 */
function step({ rank, name, solved, guesses, seconds }, games) {
  const spent = say(guesses === 1 ? WORDS.oneGuess : WORDS.guessesInFull, { n: guesses });
  const block = make(
    "div",
    "step",
    make("b", "", String(rank)),
    make("span", "", say(WORDS.solved, { n: solved, games })),
    make("span", "", `${spent} · ${clockText(seconds)}`),
  );
  block.dataset.rank = String(rank);
  return make("li", "medal", shownName(name), block);
}
