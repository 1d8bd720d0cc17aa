// Pieces that several of the play page's screens share.

import { language, say } from "../shared/language.js";
import { guessesPerWin } from "../shared/leaders.js";
import { make, part } from "../shared/page.js";
import { WORDS } from "./words.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Clue} Clue */

/** This is longer than the gap in a double tap, and shorter than it takes to read a new screen. */
const SETTLE_MS = 350;
let settling = 0;

/** Lets taps fall through for a moment, so that a double tap ends on the screen where it began. */
export function settle() {
  document.body.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("settling"), SETTLE_MS);
}

/**
 * @param {string} selector
 * @param {(button: HTMLButtonElement, event: MouseEvent) => unknown} press
 */
export function onPress(selector, press) {
  for (const button of document.querySelectorAll(selector)) {
    if (!(button instanceof HTMLButtonElement)) continue;
    button.addEventListener("click", (event) => press(button, event));
  }
}

/**
 * Hears the keys that are meant for a screen, and not for a dialog or the browser.
 * @param {string} selector
 * @param {(event: KeyboardEvent, digit: string | undefined) => void} press
 */
export function onKey(selector, press) {
  document.addEventListener("keydown", (event) => {
    if (part(selector).closest("[hidden]") || document.querySelector("dialog[open]")) return;
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    press(event, digitOf(event));
  });
}

/**
 * A digit's key is also known by its position, since an input method or Shift changes what it types.
 * @param {KeyboardEvent} event
 */
function digitOf({ key, code }) {
  if (/^\d$/.test(key)) return key;
  return /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1];
}

/**
 * Has a screen reader say something.
 * @param {string} text
 */
export function speak(text) {
  part("#spoken").replaceChildren(make("span", "", text));
}

/**
 * A phrase of the server's. It may hold a player's name, whose braces are no blanks to fill.
 * @param {import("../shared/language.js").Phrase} phrase
 */
export function quote([korean, english]) {
  return language() === "ko" ? korean : english;
}

/** @param {View} view */
export function gameUnderWay({ screen }) {
  return screen.kind !== "start" && screen.outcome === null ? screen : null;
}

/**
 * What the player of a view would give up by not coming back, as `/api/holder` would say it.
 * @param {View} view
 * @returns {import("./types.js").Holder["under_way"]}
 */
export function underWay(view) {
  if (view.race?.entry?.playing) return "race";
  const game = gameUnderWay(view);
  return game && game.moves > 0 && !game.practice ? "game" : null;
}

/**
 * What it costs to leave the game on the screen, if anything.
 * @param {View} view
 */
export function leavingCost(view) {
  const game = gameUnderWay(view);
  if (view.race?.entry?.playing) return say(WORDS.costOfLeavingRace);
  if (!game || game.moves === 0 || game.practice) return null;
  if (game.kind === "mukchiba") return say(WORDS.costOfLeavingMukchiba);
  if (!game.ranked) return say(WORDS.costOfLeavingUnranked);
  if (!isHinted(game)) return say(WORDS.costOfLeavingBaseball);
  return `${say(WORDS.costOfLeavingUnranked)} ${costOfHint(game)}`;
}

/** @param {import("./types.js").Baseball} game */
export function isHinted(game) {
  return game.moves_before_hint !== null;
}

/**
 * What a hint costs a ranked game, or has cost it. Every screen says it in these words.
 * @param {import("./types.js").Baseball} game
 */
export function costOfHint({ moves, moves_before_hint }) {
  const n = moves_before_hint ?? moves;
  return n > 0 ? `${say(WORDS.costOfHint)} ${say(WORDS.guessesCount, { n })}` : say(WORDS.costOfHint);
}

/**
 * A record in a few words.
 * @param {string} game
 * @param {import("./types.js").Score} score
 */
export function recordText(game, { wins, losses, moves }) {
  if (game === "mukchiba") return say(WORDS.winsAndLosses, { wins, losses });
  return wins > 0
    ? say(WORDS.average, { wins, average: guessesPerWin({ wins, moves }) })
    : say(WORDS.noWins);
}

/**
 * The player's place in a game's ranking, or what stands between them and one.
 * @param {View} view
 * @param {string} game
 */
export function standingText({ player, room }, game) {
  const standing = player.standings.find((one) => one.game === game && one.league === "people");
  if (!standing) return "";
  const { rank, wins } = standing;
  const needed = game === "baseball" ? Math.max(room.rank_min_wins, 1) : 1;
  const lead = rank ? say(WORDS.place, { rank }) : stepsToRank(player.name !== null, needed - wins);
  const record = recordText(game, standing);
  return lead ? `${lead} · ${record}` : record;
}

/**
 * What an unranked player still has to do, if anything.
 * @param {boolean} isNamed
 * @param {number} winsToGo
 */
function stepsToRank(isNamed, winsToGo) {
  if (winsToGo > 0) return say(isNamed ? WORDS.winsToRank : WORDS.bothToRank, { n: winsToGo });
  return isNamed ? "" : say(WORDS.nameToRank);
}

/** @param {string[]} digits An empty one is an empty slot. */
export function tiles(digits) {
  return digits.map((digit) => {
    const tile = make("span", "tile", digit);
    tile.dataset.digit = digit;
    tile.translate = false;
    return tile;
  });
}

/**
 * @param {string} kind
 * @param {string} letter
 */
function markOf(kind, letter) {
  return Object.assign(make("span", `mark ${kind}`, letter), { translate: false });
}

/**
 * A score in words, and as marks that differ in shape and letter as well as in colour.
 * @param {Clue} clue
 * @param {boolean} ballsFirst
 */
export function scoreOf({ strikes, balls }, ballsFirst) {
  const halves = [
    {
      count: strikes,
      mark: "strike",
      letter: "S",
      words: strikes > 1 ? WORDS.strikes : WORDS.strike,
    },
    { count: balls, mark: "ball", letter: "B", words: balls > 1 ? WORDS.balls : WORDS.ball },
  ].filter(({ count }) => count > 0);
  if (ballsFirst) halves.reverse();
  const words = halves.map(({ count, words }) => say(words, { n: count })).join(" ");
  const marks = halves.flatMap(({ count, mark, letter }) =>
    Array.from({ length: count }, () => markOf(mark, letter)),
  );
  if (words) return { words, marks };
  return { words: say(WORDS.nothing), marks: [make("span", "nothing", say(WORDS.nothing))] };
}

/**
 * One guess and its score.
 * @param {Clue} clue
 * @param {string} number
 * @param {boolean} ballsFirst
 */
export function clueRow(clue, number, ballsFirst) {
  const { words, marks } = scoreOf(clue, ballsFirst);
  const row = make(
    "div",
    clue.strikes === 3 ? "row solved" : "row",
    make("span", "number", number),
    make("span", "tiles", ...tiles([...clue.guess])),
    make("span", "marks", ...marks),
  );
  row.setAttribute("role", "img");
  row.setAttribute("aria-label", `${[...clue.guess].join(" ")}: ${words}`);
  return row;
}

/** What the marks mean. */
export function legend() {
  return [
    make("p", "", markOf("strike", "S"), say(WORDS.strikeMeans)),
    make("p", "", markOf("ball", "B"), say(WORDS.ballMeans)),
  ];
}
