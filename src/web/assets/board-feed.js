// The latest games.

import { nameTag } from "./board-cards.js";
import { WORDS } from "./board-words.js";
import { gameTitle, say } from "./language.js";
import { make } from "./page.js";

/** @param {import("./board-types.js").Board} board */
export function feedRows({ feed, names, rankings }) {
  return feed.map(({ name, game, league, outcome, moves, hinted }) => {
    const counted = rankings.some((table) => table.game === game && table.measure !== "wins");
    const result = counted && outcome === "won" ? WORDS.wonIn : WORDS[outcome];
    const marks = make("span", "marks");
    if (league === "scripts") marks.append(make("span", "", say(WORDS.script)));
    if (hinted) marks.append(make("mark", "", say(WORDS.hinted)));
    return make(
      "li",
      league,
      nameTag(name ?? (names ? say(WORDS.guest) : null)),
      make("span", "detail", make("span", "", gameTitle(game)), marks),
      make("span", `figure ${outcome}`, say(result, { n: moves })),
    );
  });
}
