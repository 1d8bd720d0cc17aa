// Two weeks of two sections of 30, taught through the page on a clock that advances. Every cell of
// both workbooks must say what happened, by a ledger that never asks the server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, newProfile, PHONE, sees } from "./support/browser.js";
import { newClock } from "./support/clock.js";
import { FAILED_SOCKET, join } from "./support/play-page.js";
import { startServerWith } from "./support/server.js";
import {
  answer,
  answerLine,
  closeAll,
  LAPTOP,
  lists,
  openTeacher,
  pasteList,
  pick,
  pressFor,
  readSlips,
  tile,
} from "./support/teacher-page.js";
import { checkSheets, sitExam, student } from "./support/term.js";

const [HOMEROOM, COURSE] = ["2학년 3반", "CS 101"];

/** The ledger: each section's students, in the order of its list. */
function firstRolls() {
  const names = (given) => given.flatMap((name) => [..."강조윤장임한오서신"].map((family) => family + name));
  const homeroom = ["김민수", "김민수", "이서연", ...names(["도윤", "하은", "지호"])];
  const course = ["김민수", "Maria del Carmen Fernandez Lopez", "Sam Lee", ...names(["수아", "예준", "채원"])];
  return {
    [HOMEROOM]: homeroom.map((name, at) => student(20301 + at, name)),
    [COURSE]: course.map((name, at) => student(at === 1 ? "2025-12345" : `0${315 + at}`, name)),
  };
}

test("both workbooks of a term say what happened", async (t) => {
  const expected = new RegExp(`net::ERR_|${FAILED_SOCKET.source}`);
  const clock = newClock(t, "2026-03-02 16:00:00");
  const server = await startServerWith(t, clock.env, "--seed", "1", "--max-lines-per-sec", "0");
  const page = await openTeacher(await newProfile({ ...LAPTOP, expected }), server);
  const rolls = firstRolls();
  const [minsu, otherMinsu, seoyeon] = rolls[HOMEROOM];
  const [thirdMinsu, maria, sam] = rolls[COURSE];
  const [leaver, mover] = rolls[HOMEROOM].slice(-3);

  /** Pastes the ledger's list, and hands out the slips of those who are new. */
  async function saveList(label, answerQuestions = () => {}) {
    const lines = rolls[label].map(({ number, name }) => `${number}\t${name}`);
    await pasteList(page, label, ["학번\t이름", ...lines].join("\n"));
    await answerQuestions();
    await page.click("#save-list");
    await page.locator("#list").waitFor({ state: "hidden" });
    const added = rolls[label].filter(({ code }) => !code);
    if (added.length === 0) return closeAll(page);
    const slips = await readSlips(page);
    assert.deepEqual(slips.map(({ name }) => name), added.map(({ name }) => name));
    const { section } = (await server.api("sections")).sections.find((it) => it.label === label);
    const { students } = await server.api(`sections/${section}/slips`);
    added.forEach((it, at) => {
      it.code = slips[at].code;
      it.player = students.find(({ code }) => code === it.code).player;
    });
    await page.click("#close-slips");
  }
  async function meet(label, { minutes, remembered }) {
    await pressFor(page, label, "수업 시작");
    assert.equal(await page.inputValue("#minutes"), remembered);
    if (minutes) await page.fill("#minutes", minutes);
    await answer(page);
    await sees(page, "#counts", `안 옴 ${rolls[label].length}`);
  }
  const count = (...students) => students.forEach(({ days }) => days.add(clock.now().slice(0, 10)));
  async function visit(...students) {
    for (const { code } of students) await (await server.player(`resume ${code}`)).send("quit", /\n/);
  }
  async function attend(...students) {
    await visit(...students);
    count(...students);
  }
  const allBut = (label, ...absent) => rolls[label].filter((it) => !absent.includes(it));
  async function homework(student, strategy, games) {
    const solver = await server.player("json", `resume ${student.code}`);
    student.exams.push(await sitExam(solver, clock, strategy, games));
  }
  async function restart(time) {
    await server.stop("SIGTERM");
    await sees(page, "#trouble", "응답하지 않습니다");
    clock.set(time);
    await server.start();
    await page.locator("#trouble").waitFor({ state: "hidden" });
  }

  await saveList(HOMEROOM);
  await saveList(COURSE);
  await homework(maria, "middle");

  // Tuesday's class is started twice, on either side of midnight in UTC, and outlives a restart.
  clock.set("2026-03-03 08:40:00");
  await meet(HOMEROOM, { remembered: "120", minutes: "50" });
  const phone = await join(await newProfile({ ...PHONE, expected }), `${server.url}/#code=${minsu.code}`);
  await sees(phone, "#name", "김민수");
  await phone.close();
  count(minsu);
  await attend(...allBut(HOMEROOM, minsu, otherMinsu, seoyeon));
  await homework(thirdMinsu, "unrepeatable");
  clock.set("2026-03-03 09:10:00");
  await meet(HOMEROOM, { remembered: "50" });
  await restart("2026-03-03 09:55:00");
  await attend(otherMinsu, mover);

  // The evening's homework is graded, and is no attendance.
  clock.set("2026-03-03 20:00:00");
  await homework(seoyeon, "first");
  await homework(mover, "middle");

  // On Wednesday the students are there before their class is started. Sam has no slip.
  clock.set("2026-03-04 10:00:00");
  const early = rolls[COURSE].slice(3, 8);
  const terminals = await Promise.all(early.map(({ code }) => server.player(`resume ${code}`)));
  await sees(page, "#waiting", `${COURSE} 학생 5명`);
  await button(page, "이 반 수업 시작").click();
  const countOnline = page.getByLabel("입력하지 않아도 출석으로 세기");
  assert.ok(!(await countOnline.isChecked()), "a tab may have been left open at home");
  await countOnline.check();
  await answer(page);
  // The page clears its filters when it learns of a new class.
  await sees(page, "#class", COURSE);
  count(...early);
  for (const terminal of terminals) terminal.leave();
  await attend(...allBut(COURSE, ...early, thirdMinsu, sam));
  await page.click("#counts [data-status=absent]");
  await lists(page, "김민수", "Sam Lee");
  const double = await server.player("json");
  const doublesCode = JSON.parse(await double.send("name Sammy")).code;
  sam.exams.push(await sitExam(double, clock, "first"));
  count(sam);
  await button(page, "수업 끝내기").click();
  await answer(page);
  await visit(thirdMinsu);

  // The registrar's new roll has a late joiner in its middle. One student has left, and one moves.
  clock.set("2026-03-09 15:00:00");
  rolls[HOMEROOM] = allBut(HOMEROOM, leaver, mover).toSpliced(2, 0, student("", "박지훈", "2026-03-09"));
  rolls[HOMEROOM].forEach((it, at) => (it.number = `${20301 + at}`));
  await saveList(HOMEROOM, () => page.click("#match-names"));
  rolls[COURSE].push(mover);
  mover.listedOn = "2026-03-09";
  await saveList(COURSE, () => answerLine(page, rolls[COURSE].length + 1, HOMEROOM));

  // The second Tuesday: one of three namesakes has lost a code, and the class runs over.
  clock.set("2026-03-10 08:40:00");
  await meet(HOMEROOM, { remembered: "50" });
  await page.locator("#players button", { hasText: `${HOMEROOM} · 20301` }).click();
  await button(page, "새 코드").click();
  await page.click("#confirm");
  await sees(page, "#question output", "-");
  const lost = minsu.code;
  minsu.code = await page.textContent("#question output");
  await closeAll(page);
  assert.equal(JSON.parse(await (await server.player("json")).send(`resume ${lost}`)).error, "unknown_code");
  await attend(...allBut(HOMEROOM, otherMinsu, seoyeon));
  await visit(leaver, mover);
  await homework(minsu, "middle", 3);
  clock.set("2026-03-10 09:40:00");
  await sees(page, "#period", "끝난 수업");
  await button(page, "연장").click();
  await answer(page);
  await attend(seoyeon);
  clock.set("2026-03-10 10:20:00");
  await visit(otherMinsu);

  // The second Wednesday: last week's double is merged, and its code is Sam's from then on.
  await restart("2026-03-11 10:00:00");
  await meet(COURSE, { remembered: "120" });
  await page.fill("#search", "Sammy");
  await tile(page, "Sammy").click();
  await button(page, "이 사람은…").click();
  await pick(page, `0317 Sam Lee · ${COURSE}`);
  await answer(page);
  await attend(...allBut(COURSE, maria, sam), { ...sam, code: doublesCode });

  // One exam comes just before the deadline, and a better one just after.
  clock.set("2026-03-11 23:50:00");
  await homework(minsu, "first");
  clock.set("2026-03-12 00:00:00");
  await homework(minsu, "middle");
  assert.ok(minsu.exams.at(-1).total < minsu.exams.at(-2).total);
  await restart("2026-03-13 09:00:00");

  // A student who has moved keeps their day, which is no column of their new section's.
  const days = {
    [HOMEROOM]: ["2026-03-03", "2026-03-10"],
    [COURSE]: ["2026-03-04", "2026-03-11"],
  };
  for (const [label, roll] of Object.entries(rolls)) {
    await pressFor(page, label, "성적");
    await sees(page, "#grade-summary", "마감 없음");
    await checkSheets(page, label, roll, days[label]);
    await page.fill("#until-day", "2026-03-11");
    await sees(page, "#grade-summary", "2026-03-11까지");
    await checkSheets(page, label, roll, days[label], { until: "2026-03-11 23:59:59" });
    await closeAll(page);
  }
  // libfaketime frees its shared memory only at an orderly exit.
  await server.stop("SIGTERM");
});
