// The lines around the list: the state of the room, and of the results.

import { language, say } from "../shared/language.js";
import { part, setText } from "../shared/page.js";
import { WORDS } from "./words.js";

/** @import { Overview, Results } from "./types.js" */

/** So many characters of the announcement stand above the list. */
const EXCERPT = 20;

/**
 * What must be seen wherever the list is scrolled.
 * @param {Overview} overview
 */
export function emergency({ results: { reason } }) {
  return reason ? say(WORDS.writeFailing, { why: reason[language()] }) : "";
}

/** @param {Overview} overview */
export function showNotices(overview) {
  const { file, practice } = overview.results;
  setText(part("#summary"), summary(overview));
  setText(part("#in-memory"), file ? "" : say(WORDS.inMemory));
  setText(part("#practice"), practice > 0 ? say(WORDS.practice, { n: practice }) : "");
  setText(part("#results-file"), whereKept(overview.results));
}

/**
 * So that a start from the wrong folder is noticed.
 * @param {Results} results
 */
function whereKept({ file, new: isNew, holds }) {
  return file ? say(isNew ? WORDS.newFile : WORDS.fileHolds, { file, ...holds }) : "";
}

/**
 * Who is connected, and whatever the teacher has switched and might forget.
 * @param {Overview} overview
 */
function summary({ section, online, not_joined, seconds_left, room, announcement }) {
  const facts = [
    section && say(WORDS.ofSection, { label: section.label }),
    say(WORDS.online, { n: online }),
    not_joined > 0 && seconds_left > 0 && say(WORDS.notJoined, { n: not_joined }),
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
