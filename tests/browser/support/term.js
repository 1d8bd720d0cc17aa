// A test's own record of a term, and holding a section's sheets to it cell by cell.

import assert from "node:assert/strict";
import { fitting, SECRETS } from "./players.js";
import { cells, csvRows, fileFrom } from "./teacher-page.js";
import { workbookRows } from "./workbook.js";

const HEADINGS = ["반", "학번", "이름", "출석", "응시", "추측 합계", "한 판 최다", "시험 본 때", "마감", "시작", "기간 내 출석"];

/** Each picks a guess from the secrets that still fit. */
const STRATEGIES = {
  first: (fits) => fits[0],
  middle: (fits) => fits[fits.length >> 1],
  unrepeatable: (fits, game) => fits[game % fits.length],
};

/** A student in the ledger: the days on which they were present, and the exams that count as theirs. */
export function student(number, name, listedOn = "") {
  return { number: `${number}`, name, listedOn, days: new Set(), exams: [] };
}

/** Plays so many games of an exam, and gives what the sheet may say of it. */
export async function sitExam(solver, clock, strategy, games = SECRETS.length) {
  await solver.send("exam");
  const counts = [];
  let from;
  while (counts.length < games) {
    let [fits, guesses, strikes, balls] = [SECRETS, 0];
    while (strikes !== 3) {
      const guess = STRATEGIES[strategy](fits, counts.length);
      from = clock.now();
      ({ strikes, balls } = JSON.parse(await solver.send(guess)));
      fits = fitting(fits, guess, strikes, balls);
      guesses++;
    }
    counts.push(guesses);
  }
  await solver.send("quit", /\n/);
  const total = counts.reduce((sum, count) => sum + count);
  const valid = games === SECRETS.length && strategy !== "unrepeatable";
  return { valid, total, worst: Math.max(...counts), from, to: clock.now() };
}

/**
 * Holds the workbook, the CSV file and the table of the grades that are open to the ledger.
 * @param dates The first and the last second in which an exam counts, if there are such.
 */
export async function checkSheets(page, label, roll, days, { since, until } = {}) {
  const workbook = (await fileFrom(page, "엑셀로 내려받기")).bytes;
  const [grades, attendance] = [1, 2].map((sheet) => workbookRows(workbook, sheet));
  const isWithin = (time) => (!since || since.slice(0, time.length) <= time) && (!until || time <= until);
  const wanted = roll.map(({ number, name, days, exams }, at) => {
    const sat = exams.filter(({ to }) => isWithin(to));
    const [best] = sat.filter(({ valid }) => valid).sort((a, b) => a.total - b.total);
    // An exam's second cannot be foretold, but it is between its last guess and the answer.
    const time = grades[at + 1]?.[HEADINGS.indexOf("시험 본 때")];
    if (best) assert.ok(best.from <= time && time <= best.to, `${name}: ${time}`);
    const score = best ? [best.total, best.worst, time] : ["", "", ""];
    return {
      who: [label, /^[1-9]\d*$/.test(number) ? Number(number) : number, name],
      figures: [days.size, sat.length, ...score],
      inPeriod: [...days].filter(isWithin).length,
    };
  });
  assert.deepEqual(grades, [
    HEADINGS,
    ...wanted.map(({ who, figures, inPeriod }) => [...who, ...figures, until ?? "없음", since ?? "없음", inPeriod]),
  ]);
  const mark = (it, day) => (it.days.has(day) ? 1 : day < it.listedOn ? "" : 0);
  assert.deepEqual(attendance, [
    [...HEADINGS.slice(0, 3), ...days],
    ...roll.map((it, at) => [...wanted[at].who, ...days.map((day) => mark(it, day))]),
  ]);

  // A CSV file guards what a spreadsheet would take for a figure or a date.
  const csv = csvRows((await fileFrom(page, "CSV로 내려받기")).bytes);
  const columns = ["section", "number", "name", "classes", "exams", "total", "worst", "time", "classes_in_period"];
  assert.deepEqual(Object.keys(csv[0]), columns.toSpliced(3, 0, "player"));
  assert.deepEqual(
    csv.map((row) => columns.map((it) => row[it].replace(/^'/, ""))),
    wanted.map(({ who, figures, inPeriod }) => [...who, ...figures, inPeriod].map(String)),
  );
  assert.deepEqual(csv.map(({ player }) => Number(player)), roll.map(({ player }) => player));
  const shown = (await cells(page, "#grade-table")).map((row) => row.map((it) => it.replace(/,|–/, "")));
  assert.deepEqual(
    shown,
    wanted.map(({ who, figures, inPeriod }) => [...who.slice(1), ...figures, ...(since || until ? [inPeriod] : [])].map(String)),
  );
}
