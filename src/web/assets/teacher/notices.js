// The lines above the list: the state of the room, and whatever endangers the results.

import { say } from "../shared/language.js";
import { make, part, setText } from "../shared/page.js";
import { WRITE_ERRORS } from "./error-words.js";
import { WORDS } from "./words.js";

/** @import { Overview } from "./types.js" */

/** So many characters of the announcement stand above the list. */
const EXCERPT = 20;

/**
 * What must be seen wherever the list is scrolled.
 * @param {Overview} overview
 */
export function emergency({ results: { error, cause } }) {
  if (!error) return "";
  const advice = WRITE_ERRORS[cause ?? ""];
  return say(WORDS.writeFailing, { why: advice ? say(advice) : `(${error})` });
}

/** @param {Overview} overview */
export function showNotices(overview) {
  setText(part("#summary"), summary(overview));
  const { results, players_forgotten } = overview;
  const warnings = [
    !results.file && `${say(WORDS.inMemory)} ${say(WORDS.howToKeep)}`,
    results.left_out > 0 && say(WORDS.leftOut, { n: results.left_out }),
    players_forgotten > 0 && say(WORDS.forgotten, { n: players_forgotten }),
  ].filter((text) => text !== false);
  if (part("#warnings").textContent === warnings.join("")) return;
  part("#warnings").replaceChildren(...warnings.map((text) => make("p", "note", text)));
}

/**
 * Who is connected, and whatever the teacher has switched and might forget.
 * @param {Overview} overview
 */
function summary({ section, online, not_joined, room, announcement }) {
  const facts = [
    section && say(WORDS.ofSection, { label: section.label }),
    say(WORDS.online, { n: online }),
    not_joined > 0 && say(WORDS.notJoined, { n: not_joined }),
    !room.open && say(section ? WORDS.sectionOnly : WORDS.roomClosed),
    !room.coach && say(WORDS.coachOff),
    !room.names && say(WORDS.namesHidden),
    announcement && say(WORDS.standing, { text: excerpt(announcement) }),
  ];
  return facts.filter(Boolean).join(" · ");
}

/** @param {string} text */
function excerpt(text) {
  const characters = [...text];
  return characters.length > EXCERPT ? `${characters.slice(0, EXCERPT).join("")}…` : text;
}
