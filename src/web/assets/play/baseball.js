// Number baseball: the grid of guesses, the slots, the keypad, the notes and the result.

import { gameTitle, language, say } from "../shared/language.js";
import { make, part, setText } from "../shared/page.js";
import { recall, remember, THIS_TAB } from "../shared/storage.js";
import { confirmCost, leaveGame } from "./dialogs.js";
import {
  clueRow,
  costOfHint,
  isHinted,
  legend,
  onKey,
  onPress,
  scoreOf,
  speak,
  standingText,
  tiles,
} from "./parts.js";
import { openReview } from "./sheets.js";
import { play, redraw, state, tell } from "./state.js";
import { dropKeys, inTurn, releaseKeys } from "./typeahead.js";
import { WORDS } from "./words.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Baseball} Baseball */
/** @typedef {import("./types.js").Clue} Clue */

/**
 * What the player has jotted down, which the server never hears of. It survives a reload.
 * @typedef {object} Notes
 * @property {string} position The game and its guesses, at the time of writing.
 * @property {string} draft The digits in the slots.
 * @property {string} crossed The digits that are crossed out.
 * @property {Clue | null} unlisted The latest guess, if it is past those that the server lists.
 */

const GUESS_LENGTH = 3;
/** @type {Notes} */
const NO_NOTES = { position: "", draft: "", crossed: "", unlisted: null };

const grid = part("#grid");
let notes = NO_NOTES;
/** Whether the keypad crosses digits out, instead of entering them. */
let crossing = false;
/** @type {import("../shared/language.js").Phrase | null} Why the last key did nothing. */
let objection = null;
/** What the rows were last drawn from. They stay while it does, and so does their scroll. */
let drawnRows = "";

/**
 * @param {View} view
 * @param {Baseball} game
 */
export function drawBaseball(view, game) {
  const { race, room } = view;
  const racing = race?.entry?.playing ? { game: race.entry.solved + 1, games: race.games } : null;
  const over = game.outcome !== null;
  // The notes are read each time, since a change of player wipes them.
  notes = { ...NO_NOTES, ...JSON.parse(recall("notes", THIS_TAB) ?? "{}") };
  if (over) forgetNotes();
  else followGame(racing?.game ?? 0, game);
  if (state.outage) dropKeys();
  else releaseKeys();

  setText(part("#baseball h1"), racing ? say(WORDS.raceGame, racing) : gameTitle("baseball"));
  part("#baseball .clock").hidden = !racing;
  part("#hint").hidden = over || !room.coach || racing !== null;
  part("#give-up").hidden = over || game.moves === 0 || racing !== null;
  part("#entry").hidden = over;
  part("#keypad").hidden = over;
  part("#baseball .result").hidden = !over;
  part("#grid .legend").hidden = over || game.moves > 2;
  if (over) drawResult(view, game);
  else drawEntry(game);
  drawRows(game, room.balls_first);
  for (const tile of grid.querySelectorAll("#clues .tile")) {
    tile.classList.toggle("crossed", notes.crossed.includes(tile.getAttribute("data-digit") ?? ""));
  }
}

export function forgetNotes() {
  jot(NO_NOTES);
  dropKeys();
  crossing = false;
  objection = null;
}

/**
 * A guess that has been scored empties the slots. Another game also wipes the crosses, and the keys
 * that were typed for the last one.
 * @param {number} raceGame Its number in a race, or 0.
 * @param {Baseball} game
 */
function followGame(raceGame, { clues, moves }) {
  const position = `${raceGame}:${Array.from({ length: moves }, (_, at) => clues[at]?.guess)}`;
  if (position === notes.position) return;
  const isSameGame = position.startsWith(notes.position);
  if (!isSameGame) dropKeys();
  objection = null;
  jot({ ...NO_NOTES, position, crossed: isSameGame ? notes.crossed : "" });
}

/** @param {Partial<Notes>} change */
function jot(change) {
  notes = { ...notes, ...change };
  remember("notes", JSON.stringify(notes), THIS_TAB);
}

/**
 * @param {Baseball} game
 * @param {boolean} ballsFirst
 */
function drawRows({ clues, moves, outcome }, ballsFirst) {
  const key = JSON.stringify([clues, moves, outcome, notes.unlisted, language()]);
  if (key === drawnRows) return;
  const list = part("#clues");
  const grown = drawnRows !== "" && clues.length === list.children.length + 1;
  drawnRows = key;
  list.replaceChildren(
    ...clues.map((clue, index) => make("li", "", clueRow(clue, String(index + 1), ballsFirst))),
  );
  if (notes.unlisted)
    list.append(make("li", "", clueRow(notes.unlisted, String(moves), ballsFirst)));
  if (grown) list.lastElementChild?.classList.add("fresh");
  part("#grid .legend").replaceChildren(make("p", "", say(WORDS.baseballGoal)), ...legend());
  showLatestRow();
}

function showLatestRow() {
  grid.querySelector("#entry:not([hidden])")?.scrollIntoView({ block: "nearest" });
  scrollGridToEnd();
  // Under large text it is the page that scrolls, and the keys stay under the thumb.
  part("#keypad").scrollIntoView({ block: "nearest" });
}

/** This leaves the page where it is, and so never takes a note out of sight. */
function scrollGridToEnd() {
  if (part("#grid .legend").hidden) grid.scrollTop = grid.scrollHeight;
}

/** @param {Baseball} game */
function drawEntry({ moves, hint }) {
  const { draft, crossed } = notes;
  const slots = part("#slots");
  setText(part("#entry .number"), String(moves + 1));
  if (slots.dataset.draft !== draft) {
    slots.dataset.draft = draft;
    slots.replaceChildren(
      ...tiles(Array.from({ length: GUESS_LENGTH }, (_, at) => draft[at] ?? "")),
    );
  }
  slots.setAttribute(
    "aria-label",
    say(WORDS.slots, { n: moves + 1, digits: [...draft].join(" ") }),
  );

  const sent = state.waiting === draft;
  part("#entry").classList.toggle("sent", sent);
  part("#entry").classList.toggle("refused", objection !== null);
  setText(part("#remark"), remarkOnEntry(sent, hint));

  part("#notes").setAttribute("aria-pressed", String(crossing));
  part("#keypad").classList.toggle("crossing", crossing);
  part("#guess").classList.toggle("incomplete", draft.length < GUESS_LENGTH);
  for (const key of document.querySelectorAll("#keypad [value]")) {
    const digit = key.getAttribute("value") ?? "";
    key.classList.toggle("used", !crossing && draft.includes(digit));
    key.classList.toggle("crossed", crossed.includes(digit));
    key.setAttribute(
      "aria-label",
      crossed.includes(digit) ? say(WORDS.crossedOut, { digit }) : digit,
    );
  }
}

/**
 * @param {boolean} isSent
 * @param {Baseball["hint"]} hint
 */
function remarkOnEntry(isSent, hint) {
  if (isSent) return say(WORDS.waiting);
  if (objection) return say(objection);
  if (crossing) return say(WORDS.crossing);
  return hint ? say(WORDS.advice, hint) : "";
}

/** @param {Baseball} game */
function resultTitle({ outcome, moves, secret }) {
  if (outcome === "won") return moves === 1 ? WORDS.solvedAtOnce : WORDS.solvedIn;
  return secret ? WORDS.secretWas : WORDS.gaveUp;
}

/**
 * Says why a game does not rank as it was played. Practice has a strip of its own for that.
 * @param {Baseball} game
 */
function whyUnranked(game) {
  if (game.practice) return "";
  if (!game.ranked) return say(WORDS.fixedSecret);
  return isHinted(game) ? costOfHint(game) : "";
}

/**
 * @param {View} view
 * @param {Baseball} game
 */
function drawResult(view, game) {
  const { outcome, moves, secret, ranked } = game;
  part("#baseball .result").dataset.outcome = outcome ?? "";
  setText(part("#baseball .result h2"), say(resultTitle(game), { n: moves, secret: secret ?? "" }));
  setText(part("#baseball .why"), whyUnranked(game));
  setText(part("#baseball .standing"), ranked ? standingText(view, "baseball") : "");
  part("#open-review").hidden = !view.room.coach || secret === null || moves === 0;
}

/**
 * Changes the notes, or says why not.
 * @param {Partial<Notes>} change
 * @param {import("../shared/language.js").Phrase | null} [why]
 */
function edit(change, why = null) {
  objection = why;
  jot(change);
  redraw();
}

/** @param {string} digit */
function enterDigit(digit) {
  if (digit === "0") edit({}, WORDS.noZero);
  else if (notes.draft.includes(digit)) edit({}, WORDS.noRepeat);
  else if (notes.draft.length < GUESS_LENGTH) edit({ draft: notes.draft + digit });
  speak([...notes.draft].join(" "));
  showLatestRow();
}

/** @param {string} digit */
function crossOut(digit) {
  const wasCrossed = notes.crossed.includes(digit);
  edit({ crossed: wasCrossed ? notes.crossed.replace(digit, "") : notes.crossed + digit });
  speak(wasCrossed ? digit : say(WORDS.crossedOut, { digit }));
}

function erase() {
  edit({ draft: notes.draft.slice(0, -1) });
  speak([...notes.draft].join(" "));
}

async function submitGuess() {
  const before = state.view;
  const { draft } = notes;
  if (before?.screen.kind !== "baseball") return;
  if (draft.length < GUESS_LENGTH) return edit({}, draft ? WORDS.threeDigits : null);
  if (before.screen.clues.some(({ guess }) => guess === draft)) return edit({}, WORDS.alreadyTried);
  crossing = false;
  const reply = await play(draft);
  if (reply?.kind !== "scored") return;
  const { screen, room, race } = state.view ?? before;
  const clue = { ...reply, guess: draft };
  speak(`${[...draft].join(" ")}: ${scoreOf(clue, room.balls_first).words}`);
  if (screen.kind === "baseball" && screen.moves > screen.clues.length) edit({ unlisted: clue });
  // In a race the next game starts at once, so the win has no card of its own.
  if (race?.entry?.playing && clue.strikes === GUESS_LENGTH) {
    tell(WORDS.raceSolved.map((words) => words.replace("{secret}", draft)));
  }
}

async function takeHint() {
  const game = state.view?.screen;
  if (game?.kind !== "baseball") return;
  const free = isHinted(game) || !game.ranked;
  if (!free && !(await confirmCost(WORDS.takeHint, costOfHint(game), WORDS.showHint))) return;
  crossing = false;
  objection = null;
  play("hint");
}

/**
 * @param {string} digit
 * @param {boolean} [isShifted] Shift crosses a digit out, whether or not the keypad does.
 */
function pressDigit(digit, isShifted = false) {
  if (digit !== "0" && (crossing || isShifted)) crossOut(digit);
  else enterDigit(digit);
}

function toggleCrossing() {
  crossing = !crossing;
  edit({});
}

onPress("#keypad [value]", ({ value }) => inTurn(() => pressDigit(value)));
onPress("#erase", () => inTurn(erase));
onPress("#guess", () => inTurn(submitGuess));
onPress("#notes", () => inTurn(toggleCrossing));
onPress("#hint", takeHint);
onPress("#give-up", () => leaveGame("giveup", WORDS.giveUpGame, WORDS.giveUp));
onPress("#open-review", openReview);
onPress("#baseball .again", () => play("1"));
part("#clues").addEventListener("click", ({ target }) => {
  const digit = target instanceof HTMLElement && target.dataset.digit;
  if (digit && !part("#keypad").hidden) inTurn(() => crossOut(digit));
});
onKey("#keypad", (event, digit) => {
  const isOnAButton = event.target instanceof HTMLButtonElement;
  if (digit) inTurn(() => pressDigit(digit, event.shiftKey && event.key !== digit));
  else if (event.key === "Backspace") inTurn(erase);
  else if (event.key === "Enter" && !isOnAButton) inTurn(submitGuess);
  else return;
  event.preventDefault();
  grid.focus({ preventScroll: true });
});
new ResizeObserver(scrollGridToEnd).observe(grid);
