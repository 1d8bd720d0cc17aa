// The lines of a list that only partly agree with a known student. The teacher says who each is.

import { say } from "../shared/language.js";
import { nameTag } from "../shared/names.js";
import { make, part } from "../shared/page.js";
import { LIST_WORDS as WORDS } from "./list-words.js";
import { earnings, listLine } from "./phrases.js";

/** @import { Candidate, ListQuestion, SavedList } from "./types.js" */

/** A renumbered roll may have 2,000 questions, each with 50 candidates. */
const AT_ONCE = 50;

const rows = part("#question-rows");

/** Has a "change" event when the teacher has answered. */
export const answering = new EventTarget();

/** @type {ListQuestion[]} */
let questions = [];
/** @type {SavedList["students"]} Every line's, asked about or not. */
let students = [];
/** @type {number | null} The section that is being saved. */
let section = null;
/** @type {Map<number, number | null>} A line's player, or `null` for a new student. */
let answers = new Map();
/** @type {ListQuestion[]} */
let undrawn = [];

export function chosenAnswers() {
  return Object.fromEntries(answers);
}

/**
 * Nothing is chosen at first. An answer stays while its question is the same.
 * @param {Pick<SavedList, "section" | "students" | "questions">} list From a dry run with no answers.
 */
export function showQuestions(list) {
  const asked = new Set(questions.map(identity));
  const same = new Set(list.questions.filter((it) => asked.has(identity(it))).map((it) => it.line));
  answers = new Map([...answers].filter(([line]) => same.has(line)));
  ({ questions, section, students } = list);
  draw();
}

export function clearQuestions() {
  showQuestions({ questions: [], students: [], section: null });
}

/** @param {ListQuestion} question */
function identity({ line, number, name, candidates }) {
  return JSON.stringify([line, number, name, candidates.map(({ player }) => player)]);
}

function lines() {
  return students.flatMap(({ line }) => line ?? []);
}

/** The open ones come first. */
function draw() {
  part("#list-questions").hidden = questions.length === 0;
  undrawn = [...questions].sort((a, b) => Number(answers.has(a.line)) - Number(answers.has(b.line)));
  rows.replaceChildren();
  drawMore();
}

function drawMore() {
  rows.append(...undrawn.splice(0, AT_ONCE).map(drawQuestion));
  part("#more-questions").hidden = undrawn.length === 0;
}

/** @param {ListQuestion} question */
function drawQuestion(question) {
  const { line, candidates } = question;
  /** @type {(player: number | null, ...content: (Node | string)[]) => HTMLElement} */
  const choice = (player, ...content) => {
    const checked = answers.get(line) === player;
    const radio = Object.assign(make("input", ""), { type: "radio", name: `line-${line}`, checked });
    radio.addEventListener("change", () => {
      answers.set(line, player);
      answering.dispatchEvent(new Event("change"));
    });
    return make("label", "", radio, make("span", "", ...content));
  };
  const fieldset = make(
    "fieldset",
    "",
    make("legend", "", say(WORDS.whoIs, { n: line }), " ", nameTag(listLine(question))),
    ...candidates.map((it) => choice(it.player, nameTag(listLine(it), ""), describe(it))),
    choice(null, say(WORDS.added)),
  );
  fieldset.dataset.line = String(line);
  return fieldset;
}

/** @param {Candidate} candidate */
function describe(candidate) {
  const elsewhere = candidate.former ? WORDS.onceIn : WORDS.movesFrom;
  const place = candidate.section === section ? candidate.former && WORDS.former : elsewhere;
  const facts = [earnings(candidate.earned), ...(place ? [say(place, { label: candidate.label })] : [])];
  return Object.assign(make("span", "muted", ` · ${facts.join(" · ")}`), { translate: false });
}

/** Answers wherever a name leaves no doubt. Namesakes, and what may be a mended typo, stay open. */
function matchByName() {
  const key = (/** @type {{name: string}} */ { name }) => name.normalize("NFKC").toLowerCase();
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const it of students) counts.set(key(it), (counts.get(key(it)) ?? 0) + 1);
  if (lines().every((line) => answers.get(line) === null)) answers.clear();
  for (const question of questions.filter(({ line }) => !answers.has(line))) {
    const namesakes = question.candidates.filter((it) => key(it) === key(question));
    if (namesakes.length === 1 && counts.get(key(question)) === 1) {
      answers.set(question.line, namesakes[0].player);
    } else if (namesakes.length === 0 && question.candidates.every((it) => counts.has(key(it)))) {
      // A late joiner, with the number of someone who has moved down the roll.
      answers.set(question.line, null);
    }
  }
}

/** @type {[string, () => void][]} */
const forAll = [
  ["#match-names", matchByName],
  ["#all-new", () => lines().forEach((line) => answers.set(line, null))],
  ["#clear-answers", () => answers.clear()],
];
for (const [button, answer] of forAll) {
  part(button).addEventListener("click", () => {
    answer();
    draw();
    answering.dispatchEvent(new Event("change"));
  });
}
part("#more-questions").addEventListener("click", drawMore);
