// Two weeks of two sections, taught through the page. Both grade sheets must say what was played.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { button, newProfile, PHONE, sees } from "./support/browser.js";
import { FAILED_SOCKET, join } from "./support/play-page.js";
import { fitting, SECRETS, winBaseball } from "./support/players.js";
import { startServer } from "./support/server.js";
import {
  answer,
  cells,
  closeAll,
  csvRows,
  fileFrom,
  LAPTOP,
  lists,
  openTeacher,
  pasteList,
  pressFor,
  readSlips,
} from "./support/teacher-page.js";
import { workbookRows } from "./support/workbook.js";

const DAY = 86_400;
const LISTS = {
  "2학년 3반":
    "2학년 3반 명렬표\n학년\t반\t번호\t성명\n2\t3\t1\t김민수\n2\t3\t2\t김민수\n2\t3\t3\t이서연\n",
  "CS 101":
    'Student ID,Name\n0315,김민수\n2025-12345,Maria del Carmen Fernandez Lopez\n0317,"Sam Lee"\n',
};

/** Each picks a guess from the secrets that still fit. */
const STRATEGIES = {
  first: (fits) => fits[0],
  middle: (fits) => fits[fits.length >> 1],
  unrepeatable: (fits, game) => fits[game % fits.length],
};

const now = () => Math.floor(Date.now() / 1000);

/** Plays so many games of an exam, and gives what the sheet may say of it. */
async function sitExam(solver, strategy, games) {
  await solver.send("exam");
  const counts = [];
  let from;
  while (counts.length < games) {
    let [fits, guesses, strikes, balls] = [SECRETS, 0];
    while (strikes !== 3) {
      const guess = STRATEGIES[strategy](fits, counts.length);
      from = now();
      ({ strikes, balls } = JSON.parse(await solver.send(guess)));
      fits = fitting(fits, guess, strikes, balls);
      guesses++;
    }
    counts.push(guesses);
  }
  const total = counts.reduce((sum, count) => sum + count);
  const valid = games === SECRETS.length && strategy !== "unrepeatable";
  return { valid, total, worst: Math.max(...counts), from, to: now() };
}

/** The first second of which nothing has been used yet. */
async function freshSecond() {
  const next = now() + 1;
  while (now() < next) await sleep(20);
  return next;
}

test("both grade sheets of a two-week term say what was played", async (t) => {
  const expected = new RegExp(`net::ERR_|${FAILED_SOCKET.source}`);
  const server = await startServer(t, "--results", "term.db", "--max-lines-per-sec", "0");
  const page = await openTeacher(await newProfile({ ...LAPTOP, expected }), server);
  /** The test's own record of each student. */
  const students = [];

  /** Saves the list that is previewed, and hands out the slips that the page then offers. */
  async function saveAndHandOut() {
    await page.click("#save-list");
    const added = (await readSlips(page)).map(({ heading, name, code, url }) => {
      const [section, number] = heading.split(" · ");
      return { section, number, name, code, url, classes: 0, exams: [] };
    });
    await page.click("#close-slips");
    students.push(...added);
    return added;
  }
  async function meet(section) {
    await pressFor(page, section, "수업 시작");
    await answer(page);
    await sees(page, "#summary", `반: ${section}`);
    await sees(page, "#counts", `안 옴 ${students.filter((it) => it.section === section).length}`);
  }
  async function attend(student) {
    const player = await server.player(`resume ${student.code}`);
    await winBaseball(player);
    player.leave();
    student.classes++;
  }
  async function homework(student, strategy, games = SECRETS.length) {
    const solver = await server.player("json", `resume ${student.code}`);
    student.exams.push(await sitExam(solver, strategy, games));
    await solver.send("quit", /\n/);
  }
  async function absent(...names) {
    await page.click("#counts [data-status=absent]");
    await lists(page, ...names);
  }

  for (const [label, list] of Object.entries(LISTS)) {
    await pasteList(page, label, list);
    await saveAndHandOut();
  }
  const [minsu, otherMinsu, seoyeon, thirdMinsu, maria, sam] = students;
  assert.deepEqual(
    students.map(({ number, name }) => `${number} ${name}`),
    [
      "1 김민수",
      "2 김민수",
      "3 이서연",
      "0315 김민수",
      "2025-12345 Maria del Carmen Fernandez Lopez",
      "0317 Sam Lee",
    ],
  );

  // The first week. Homework comes before any class, in one's own, and in the other section's.
  await homework(maria, "middle");
  await meet("2학년 3반");
  const phone = await join(
    await newProfile({ ...PHONE, expected }),
    `${minsu.url}#code=${minsu.code}`,
  );
  await sees(phone, "#name", "김민수");
  await phone.close();
  minsu.classes++;
  await attend(otherMinsu);
  await homework(otherMinsu, "first");
  await homework(thirdMinsu, "unrepeatable");
  await absent("이서연");

  await meet("CS 101");
  await server.api("room", { open: false });
  await attend(maria);
  await attend(thirdMinsu);
  await homework(minsu, "middle");
  await homework(seoyeon, "first", 3);
  await absent("Sam Lee");

  // The second week: a late joiner, and a code lost by one of three namesakes.
  await pressFor(page, "2학년 3반", "명단 고치기");
  await page.locator("#list").waitFor();
  await page.keyboard.type("4 박지훈");
  await page.click("#preview-list");
  const [jihun, ...others] = await saveAndHandOut();
  assert.deepEqual([jihun.name, others], ["박지훈", []]);

  await meet("2학년 3반");
  await page.locator("#players button", { hasText: "2학년 3반 · 1" }).click();
  await button(page, "새 코드").click();
  await page.click("#confirm");
  await sees(page, "#question output", "-");
  const lost = minsu.code;
  minsu.code = await page.textContent("#question output");
  await closeAll(page);
  assert.ok(JSON.parse(await (await server.player("json")).send(`resume ${lost}`)).error);
  for (const student of [minsu, seoyeon, jihun]) await attend(student);
  await homework(jihun, "first");

  // The server comes back in a time zone whose midnight was this second. That is the deadline.
  const midnight = await freshSecond();
  const clock = (seconds) => new Date(seconds * 1000).toISOString().slice(0, 19).replace("T", " ");
  const local = (seconds) => clock(seconds - (midnight % DAY));
  const lastDay = local(midnight - 1).slice(0, 10);
  await server.stop("SIGTERM");
  await sees(page, "#trouble", "응답하지 않습니다");
  await server.start({ TZ: `TERM+${clock(midnight).slice(11)}` });
  await page.locator("#trouble").waitFor({ state: "hidden" });

  await homework(minsu, "first");
  await homework(maria, "first");
  await meet("CS 101");
  await attend(maria);
  await homework(seoyeon, "middle");
  assert.notEqual(minsu.exams[0].total, minsu.exams[1].total);
  assert.deepEqual([sam.classes, sam.exams], [0, []]);

  const { sections } = await server.api("sections");
  for (const { section, label } of sections) {
    const listed = students.filter((it) => it.section === label);
    const slips = (await server.api(`sections/${section}/slips`)).students;
    const tab = await openTeacher(page.context(), server);
    await pressFor(tab, label, "성적");
    for (const until of ["", lastDay, `${lastDay} 23:59`]) {
      const [day, minute = ""] = until.split(" ");
      await tab.fill("#until-day", day);
      if (day) await tab.fill("#until-time", minute);
      await sees(tab, "#grade-summary", until ? `${until}까지` : "마감 없음");
      const rows = csvRows((await fileFrom(tab, "CSV로 내려받기")).bytes);
      const wanted = listed.map(({ number, name, code, classes, exams }, at) => {
        const sat = exams.filter(({ to }) => !until || to < midnight);
        const [best] = sat.filter(({ valid }) => valid).sort((a, b) => a.total - b.total);
        const time = rows[at]?.time;
        if (best) assert.ok(local(best.from) <= time && time <= local(best.to), `${name}: ${time}`);
        return {
          section: label,
          number,
          name,
          player: `${slips.find((it) => it.code === code).player}`,
          classes: `${classes}`,
          exams: `${sat.length}`,
          total: `${best?.total ?? ""}`,
          worst: `${best?.worst ?? ""}`,
          time: best ? time : "",
        };
      });
      // A CSV file guards what a spreadsheet would take for a figure or a date.
      const unguarded = rows.map((row) => ({ ...row, number: row.number.replace(/^'/, "") }));
      assert.deepEqual(unguarded, wanted, `${label} until ${until}`);

      const typed = ({ section, number, name, classes, exams, total, worst, time }) => {
        const figures = [number, classes, exams, total, worst].map((it) => (`${+it}` === it ? +it : it));
        return [section, figures[0], name, ...figures.slice(1), time];
      };
      const workbook = await fileFrom(tab, "엑셀로 내려받기");
      assert.deepEqual(workbookRows(workbook.bytes).slice(1).map((row) => row.slice(0, -1)), wanted.map(typed));

      const columns = ["number", "name", "classes", "exams", "total", "worst", "time"];
      const shown = (await cells(tab, "#grade-table")).map((row) =>
        row.join("|").replace(",", ""),
      );
      assert.deepEqual(
        shown,
        wanted.map((row) => columns.map((it) => row[it] || "–").join("|")),
      );
    }
    await tab.close();
  }
  assert.equal(sections.length, 2);
});
