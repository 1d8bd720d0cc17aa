// What there is to read over the game: the rankings, the help and the review.

import { gameTitle, say } from "../shared/language.js";
import { leaderRow, rankingCaption } from "../shared/leaders.js";
import { nameTag } from "../shared/names.js";
import { make } from "../shared/page.js";
import { openSheet } from "./dialogs.js";
import { clueRow, legend, recordText } from "./parts.js";
import { play, state } from "./state.js";
import { WORDS } from "./words.js";

/** @typedef {import("./types.js").Leader} Leader */

const ALL_SECRETS = 504;

export async function openRankings() {
  const reply = await play("top");
  if (reply?.kind !== "top") return;
  const name = state.view?.player.name ?? null;
  const people = reply.tables.filter(({ league }) => league === "people");
  const content = people.flatMap(({ game, measure, min_wins, leaders }) => {
    const own = reply.standings.find(
      (standing) => standing.game === game && standing.league === "people",
    );
    const mine = own && leaders.find((leader) => isOwn(leader, { ...own, name }));
    const rows = leaders.map((it) => recordRow(game, it === mine ? { ...it, name } : it, it === mine));
    if (own && !mine) {
      // The list ends with some who are short of wins, and a place comes before them.
      const at = own.rank ? leaders.filter(({ rank }) => rank !== null).length : rows.length;
      rows.splice(at, 0, recordRow(game, { ...own, name: name ?? say(WORDS.guest) }, true));
    }
    return [
      make("h3", "", gameTitle(game), make("small", "muted", rankingCaption(measure, min_wins))),
      rows.length > 0 ? make("ol", "leaders", ...rows) : make("p", "muted", say(WORDS.noLeaders)),
    ];
  });
  openSheet(say(WORDS.rankings), content);
}

/**
 * While names are hidden, a player's row is the one with their record.
 * @param {Leader} leader
 * @param {Leader} own
 */
function isOwn(leader, own) {
  const figures = /** @type {const} */ (["rank", "wins", "losses", "abandoned", "moves"]);
  const isAlike = figures.every((figure) => leader[figure] === own[figure]);
  return own.name !== null && (leader.name === null ? isAlike : leader.name === own.name);
}

/**
 * @param {string} game
 * @param {Leader} leader
 * @param {boolean} own
 */
function recordRow(game, leader, own) {
  const record = make("span", "record", recordText(game, leader));
  const row = leaderRow(leader.rank, nameTag(leader.name ?? say(WORDS.hiddenName)), record);
  if (own) row.setAttribute("aria-current", "true");
  return row;
}

export function openHelp() {
  const ballsFirst = state.view?.room.balls_first ?? false;
  const paragraph = (/** @type {string[]} */ phrase) => make("p", "", say(phrase));
  const baseball = [
    make("h3", "", gameTitle("baseball")),
    paragraph(WORDS.baseballGoal),
    make("div", "legend", ...legend()),
    clueRow({ guess: "456", strikes: 1, balls: 1 }, "", ballsFirst),
    ...[WORDS.baseballExample, WORDS.notesHelp].map(paragraph),
  ];
  const mukchiba = [make("h3", "", gameTitle("mukchiba")), paragraph(WORDS.mukchibaRules)];
  const games =
    state.view?.screen.kind === "mukchiba" ? [mukchiba, baseball] : [baseball, mukchiba];
  const keys = [make("h3", "", say(WORDS.keyboard)), paragraph(WORDS.keyboardHelp)];
  openSheet(say(WORDS.help), [...games.flat(), ...keys]);
}

export async function openReview() {
  const reply = await play("review");
  const { view } = state;
  if (reply?.kind !== "review" || view?.screen.kind !== "baseball") return;
  const steps = reply.remarks.map((remark, index) =>
    make("li", "", clueRow(remark, String(index + 1), view.room.balls_first), ...explain(remark)),
  );
  const content = [make("p", "", say(WORDS.reviewIntro)), make("ol", "review", ...steps)];
  const left = view.screen.moves - steps.length;
  if (left > 0) content.push(make("p", "muted", say(WORDS.reviewRest, { n: left })));
  openSheet(say(WORDS.review), content);
}

/** @param {import("./types.js").Remark} remark */
function explain({ guess, strikes, before, after, possible, coach }) {
  let effect = after === before ? WORDS.learntNothing : WORDS.narrowed;
  if (strikes === 3) effect = before === 1 ? WORDS.onlyOneLeft : WORDS.luckyPick;
  const comments = [];
  if (!possible) comments.push(say(WORDS.impossible));
  // Every first guess is as good as any other.
  if (before < ALL_SECRETS && strikes < 3) {
    comments.push(say(coach === guess ? WORDS.coachAgrees : WORDS.coachWould, { coach }));
  }
  // The scale is one of halvings, or every bar after the first guess would be a sliver.
  const bar = make("div", "left");
  bar.style.width = `${2 + (98 * Math.log(after)) / Math.log(ALL_SECRETS)}%`;
  return [
    make("div", "gauge", bar),
    make("p", "", say(effect, { before, after })),
    make("p", "muted", comments.join(" ")),
  ];
}
