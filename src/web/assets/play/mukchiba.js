// Muk-chi-ba: whose turn it is, the two hands, and the result.

import { say } from "../shared/language.js";
import { find, part, setText } from "../shared/page.js";
import { onKey, onPress, speak, standingText } from "./parts.js";
import { play, state } from "./state.js";
import { WORDS } from "./words.js";

/** @typedef {import("./types.js").Mukchiba} Mukchiba */
/** @typedef {import("./types.js").Hand} Hand */

/** @type {Hand[]} The buttons' order, and the keys 1, 2 and 3, in every phase. */
const HANDS = ["rock", "scissors", "paper"];
/** How long the fists shake. `mukchiba.css` fits three shakes into it. */
const REVEAL_MS = 600;

/**
 * @param {import("./types.js").View} view
 * @param {Mukchiba} game
 */
export function drawMukchiba(view, game) {
  const { turn, last_throw, outcome } = game;
  const thrown = HANDS.find((hand) => hand === state.waiting);
  const shown = thrown ? null : last_throw;
  const section = part("#mukchiba");
  section.dataset.turn = turn ?? "";
  section.dataset.outcome = outcome ?? "";
  if (thrown) section.dataset.arena = "shaking";
  else section.dataset.arena = shown ? "shown" : "ready";

  const [title, advice] = banner(game);
  setText(part("#turn h1"), say(title));
  setText(part("#turn p"), say(advice));
  for (const side of /** @type {const} */ (["player", "computer"])) {
    const who = say(WORDS[side]);
    find(`#${side}-hand use`, SVGElement).setAttribute("href", `#${shown?.[side] ?? "rock"}`);
    setText(
      part(`#${side}-hand figcaption`),
      shown ? `${who}: ${handName(shown[side], shown.turn)}` : who,
    );
  }
  setText(part("#throw"), thrown ? say(turn ? WORDS.chant : WORDS.openingChant) : verdict(game));

  part("#hands").hidden = outcome !== null;
  for (const hand of HANDS) {
    part(`#hands [value=${hand}]`).classList.toggle("chosen", hand === thrown);
    setText(part(`#hands [value=${hand}] span`), handName(hand, turn));
  }
  part("#mukchiba .result").hidden = outcome === null;
  part("#mukchiba .result").dataset.outcome = outcome ?? "";
  setText(part("#mukchiba .result h2"), say(outcome === "won" ? WORDS.youWon : WORDS.youLost));
  setText(part("#mukchiba .standing"), standingText(view, "mukchiba"));
}

/** @param {Mukchiba} game */
function banner({ turn, outcome }) {
  if (outcome === "won") return [WORDS.victory, WORDS.matchedOnYourTurn];
  if (outcome) return [WORDS.defeat, WORDS.matchedOnItsTurn];
  if (turn === "player") return [WORDS.yourTurn, WORDS.yourTurnMeans];
  return turn ? [WORDS.itsTurn, WORDS.itsTurnMeans] : [WORDS.opening, WORDS.openingMeans];
}

/**
 * What the last throw did.
 * @param {Mukchiba} game
 */
function verdict({ turn, last_throw, outcome }) {
  if (outcome) return "";
  if (!last_throw) return say(WORDS.pickHand);
  if (!turn) return say(WORDS.draw);
  if (turn === last_throw.turn)
    return say(turn === "player" ? WORDS.youKeepTurn : WORDS.itKeepsTurn);
  return say(turn === "player" ? WORDS.youTakeTurn : WORDS.itTakesTurn);
}

/**
 * Korean has one name for a hand in the opening, and another once someone holds the turn.
 * @param {Hand} hand
 * @param {string | null} turn
 */
function handName(hand, turn) {
  return say(turn ? WORDS[`${hand}InTurn`] : WORDS[hand]);
}

/** @param {string} hand */
async function throwHand(hand) {
  if (!(await play(hand, REVEAL_MS))) return;
  const told = document.querySelectorAll("#arena figcaption, #throw, #turn h1");
  speak([...told].map(({ textContent }) => textContent).join(". "));
}

onPress("#hands button", ({ value }) => throwHand(value));
onKey("#hands", (_, digit) => {
  const hand = HANDS[Number(digit) - 1];
  if (hand) throwHand(hand);
});
onPress("#mukchiba .again", () => play("mukchiba"));
onPress("#other-game", () => play("menu"));
