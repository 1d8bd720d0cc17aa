// Who each line of a list is: what the server proposes or asks, and what the teacher answers.

/** @import { Candidate, ListedNow, SavedList } from "./types.js" */

/**
 * @typedef {object} Line
 * @property {number} line
 * @property {string} name
 * @property {string} identity An answer stays, through changes to the text, while this is the same.
 * @property {Who} proposed Who it is if the teacher says nothing.
 * @property {Candidate[]} likely Whom it agrees with in its name or its number.
 */

/** @typedef {number | null | undefined} Who A player, `null` for a new student, or an open question. */

/** @type {Map<number, Line>} By the line's number. */
let lines = new Map();
/** @type {Map<number, Candidate>} By player. */
let candidates = new Map();
/** @type {number | null} The section that is being saved. */
let section = null;
/** @type {Map<string, number | null>} By a line's identity. */
const answers = new Map();

/** @param {Pick<SavedList, "section" | "students" | "questions" | "candidates">} list From a dry run with no answers. */
export function noteProposal(list) {
  section = list.section;
  candidates = new Map();
  for (const candidate of list.candidates) {
    // A student who has moved is known by the list that they are on now.
    if (!candidate.former || !candidates.has(candidate.player)) candidates.set(candidate.player, candidate);
  }
  const questions = new Map(list.questions.map((it) => [it.line, it.candidates]));
  const totals = countBy(list.students, spelling);
  /** @type {Map<string, number>} */
  const turns = new Map();
  lines = new Map();
  for (const student of list.students) {
    const { line, name, player } = student;
    if (line === null) continue;
    const asked = questions.get(line);
    const proposed = asked ? undefined : player;
    const players = new Set([...(asked ?? (player === null ? [] : [player])), ...student.candidates]);
    const likely = [...players].flatMap((it) => candidates.get(it) ?? []);
    const text = spelling(student);
    turns.set(text, (turns.get(text) ?? 0) + 1);
    const identity = JSON.stringify([section, text, turns.get(text), totals.get(text), [...players].sort()]);
    lines.set(line, { line, name, identity, proposed, likely });
  }
}

export function forgetAnswers() {
  noteProposal({ section: null, students: [], questions: [], candidates: [] });
  clearAnswers();
}

/** @param {ListedNow} student */
function spelling({ number, name }) {
  return JSON.stringify([number, name]);
}

/**
 * @template T
 * @param {Iterable<T>} items
 * @param {(item: T) => string} key
 */
function countBy(items, key) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const item of items) counts.set(key(item), (counts.get(key(item)) ?? 0) + 1);
  return counts;
}

export function allLines() {
  return [...lines.values()];
}

/** @param {number} number */
export function lineAt(number) {
  return lines.get(number);
}

/** @param {number} player */
export function candidate(player) {
  return candidates.get(player);
}

export function hasCandidates() {
  return candidates.size > 0;
}

/** The section's own students, listed and former. */
export function ownCandidates() {
  return [...candidates.values()].filter(isOwn);
}

/** @param {Candidate} candidate */
export function isOwn(candidate) {
  return candidate.section === section;
}

/**
 * The teacher's answer, unless it names someone who is no candidate any more.
 * @param {Line} line
 * @returns {Who}
 */
function answerTo({ identity }) {
  const answer = answers.get(identity);
  return typeof answer === "number" && !candidates.has(answer) ? undefined : answer;
}

/**
 * @param {Line} line
 * @returns {Who}
 */
export function whoIs(line) {
  const answer = answerTo(line);
  return answer === undefined ? line.proposed : answer;
}

/** @returns {Record<number, number | null>} By line, as the server takes them. */
export function chosenAnswers() {
  return Object.fromEntries(
    allLines().flatMap((it) => {
      const answer = answerTo(it);
      return answer === undefined ? [] : [[it.line, answer]];
    }),
  );
}

/**
 * @param {Line} line
 * @param {number | null} who
 */
export function answer({ identity }, who) {
  answers.set(identity, who);
}

export function clearAnswers() {
  answers.clear();
}

export function answerAllNew() {
  for (const line of lines.values()) answer(line, null);
}

/**
 * Answers wherever a name leaves no doubt within the section. Namesakes, what may be a mended typo,
 * and whoever may come from another section stay open.
 */
export function matchByName() {
  const key = (/** @type {{name: string}} */ { name }) => name.normalize("NFKC").toLowerCase();
  const counts = countBy(lines.values(), key);
  if (allLines().every((line) => answerTo(line) === null)) clearAnswers();
  const taken = new Set(allLines().map(whoIs));
  for (const line of allLines().filter((it) => whoIs(it) === undefined)) {
    const namesakes = line.likely.filter((it) => key(it) === key(line));
    const own = namesakes.filter(isOwn);
    if (own.length === 1 && counts.get(key(line)) === 1 && !taken.has(own[0].player)) {
      answer(line, own[0].player);
    } else if (namesakes.length === 0 && line.likely.every((it) => counts.has(key(it)))) {
      // A late joiner, with the number of someone who has moved down the roll.
      answer(line, null);
    }
  }
}
