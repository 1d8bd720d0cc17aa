// A term in which everything goes wrong, and is mended weeks later by clicking. Every cell of the
// sheets must then say what really happened, by a ledger that never asks the server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, newProfile, sees } from "./support/browser.js";
import { newClock } from "./support/clock.js";
import { startServerWith } from "./support/server.js";
import {
  answer,
  answerLine,
  closeAll,
  LAPTOP,
  markOf,
  openDay,
  openTeacher,
  pasteList,
  pick,
  pressFor,
  saveHours,
  tile,
} from "./support/teacher-page.js";
import { checkSheets, sitExam, student } from "./support/term.js";

const THIRD = "3반";
const FOURTH = "4반";

function roll(firstNumber, names) {
  return names.split(" ").map((name, at) => student(firstNumber + at, name));
}

test("a term's mistakes are mended by clicking, and every cell is right", async (t) => {
  const clock = newClock(t, "2026-03-02 16:00:00");
  const server = await startServerWith(t, clock.env, "--seed", "1", "--max-lines-per-sec", "0");
  const page = await openTeacher(await newProfile({ ...LAPTOP, expected: /net::ERR_/ }), server);
  const rolls = {
    [THIRD]: roll(20301, "강도윤 김민수 김민수 류민아 박하은 서지호 오수아 윤예준 이서연 한별"),
    [FOURTH]: roll(20401, "José 권채원 남시우 문지안 배유나 손하준 신다은 임건우"),
  };
  const [doyun, leaver, minsu, mina, haeun, jiho, sua, yejun, seoyeon] = rolls[THIRD];
  const [jose, chaewon] = rolls[FOURTH];
  const line = ({ number, name }) => `${number} ${name}`;
  const allBut = (label, ...absent) => rolls[label].filter((it) => !absent.includes(it));

  async function saveList(label, students, answerQuestions = () => {}) {
    await pasteList(page, label, students.map(line).join("\n"));
    await answerQuestions();
    await page.click("#save-list");
    await page.locator("#list").waitFor({ state: "hidden" });
    await closeAll(page);
    const { section } = (await server.api("sections")).sections.find((it) => it.label === label);
    const slips = (await server.api(`sections/${section}/slips`)).students;
    students.forEach((it, at) => {
      it.code ??= slips[at].code;
      it.player ??= slips[at].player;
    });
  }
  async function startClass(label, minutes) {
    await pressFor(page, label, "수업 시작");
    await page.fill("#minutes", minutes);
    await answer(page);
  }
  /** Signs in and leaves, which may or may not be attending. */
  async function visit(time, ...students) {
    clock.set(`${time}:05`);
    for (const { code } of students) await (await server.player(`resume ${code}`)).send("quit", /\n/);
  }
  async function attend(time, ...students) {
    await visit(time, ...students);
    for (const { days } of students) days.add(time.slice(0, 10));
  }
  const exam = async (firstLine, strategy) => sitExam(await server.player("json", firstLine), clock, strategy);
  async function restart(time) {
    await server.stop("SIGTERM");
    await sees(page, "#trouble", "응답하지 않습니다");
    clock.set(time);
    await server.start();
    await page.reload();
  }
  async function openCard(label, { name }) {
    await closeAll(page);
    await pressFor(page, label, "성적");
    await button(page.locator("#grade-table"), name).click();
    await sees(page, "#earned", "전체 기록");
  }

  for (const [label, students] of Object.entries(rolls)) await saveList(label, students);

  // The teacher forgets to start the class, and looks that evening.
  await attend("2026-03-03 09:02", ...allBut(THIRD, seoyeon, doyun));
  await attend("2026-03-03 09:18", doyun);
  await restart("2026-03-03 20:00:00");
  await sees(page, "#gatherings", "3반: 3월 3일 (화) 09:02~09:18에 10명 중 9명이 왔지만");
  await button(page, "출석부에 넣기").click();
  await page.locator("#gatherings").waitFor({ state: "hidden" });

  // The wrong section is started.
  clock.set("2026-03-04 10:00:00");
  await startClass(THIRD, "50");
  await attend("2026-03-04 10:03", ...allBut(FOURTH, chaewon));

  // An absentee does homework within the usual two hours, one student has no device, one is
  // removed from the class, and one lends a slip to a friend who is at home.
  clock.set("2026-03-10 09:00:00");
  await startClass(THIRD, "120");
  await attend("2026-03-10 09:01", ...allBut(THIRD, haeun, jiho, sua));
  jiho.days.add("2026-03-10");
  await visit("2026-03-10 09:20", sua);
  await sees(page, "#players", "윤예준나감");
  await tile(page, yejun.name).click();
  await button(page, "퇴장").click();
  await answer(page);
  await visit("2026-03-10 10:40", haeun);

  // A latecomer comes and goes after the class's end, and nobody extends it.
  clock.set("2026-03-11 10:00:00");
  await startClass(FOURTH, "30");
  await attend("2026-03-11 10:01", ...allBut(FOURTH, chaewon));
  await attend("2026-03-11 10:40", chaewon);

  // A class is started for one student's homework, which is sat with a friend's slip. Another exam
  // is copied, and a third is sat with no slip at all.
  clock.set("2026-03-12 19:00:00");
  await startClass(THIRD, "60");
  seoyeon.exams.push(await exam(`resume ${doyun.code}`, "middle"));
  await exam(`resume ${yejun.code}`, "middle");
  jose.exams.push(await exam("name Pepe", "first"));
  mina.exams.push(await exam(`resume ${mina.code}`, "first"));
  await exam(`resume ${leaver.code}`, "middle");

  // The player with no slip is merged into the wrong student.
  await tile(page, "Pepe").click();
  await button(page, "이 사람은…").click();
  await pick(page, line(chaewon));
  await answer(page);

  // One section's list is pasted over the other's, and taken back.
  clock.set("2026-03-16 15:00:00");
  await saveList(THIRD, rolls[FOURTH], () => page.click("#all-new"));
  await pressFor(page, THIRD, "명단 되돌리기");
  await answer(page);

  // The first of two namesakes leaves, so the second gets their number. One student moves, under
  // another number, and one joins.
  const wasMinsu = line(minsu);
  const joiner = student("", "최하늘", "2026-03-16");
  rolls[THIRD] = [...allBut(THIRD, leaver, mina), joiner];
  rolls[THIRD].forEach((it, at) => (it.number = `${20301 + at}`));
  await saveList(THIRD, rolls[THIRD], async () => {
    await page.click("#match-names");
    await sees(page, "#list-summary", "골라야 할 줄 1개");
    await answerLine(page, 2, wasMinsu);
  });
  Object.assign(mina, { number: "20409", listedOn: "2026-03-16" });
  rolls[FOURTH].push(mina);
  await saveList(FOURTH, rolls[FOURTH], () => answerLine(page, 9, "20304 류민아"));

  clock.set("2026-03-17 09:00:00");
  await startClass(THIRD, "50");
  await attend("2026-03-17 09:01", ...allBut(THIRD, doyun));
  clock.set("2026-03-17 21:00:00");
  minsu.exams.push(await exam(`resume ${minsu.code}`, "first"));

  // Two weeks later, the teacher goes through the registers.
  await restart("2026-03-31 16:00:00");
  await pressFor(page, THIRD, "출석부");
  for (const day of ["3월 4일", "3월 12일"]) {
    await openDay(page, day);
    await button(page.locator("#day"), "수업 없던 날로").click();
    await sees(page, "#removed-days", day);
  }
  await markOf(page, line(haeun), "3월 10일", "출석");
  await button(page, "3월 4일 (수) 되살리기").click();
  await openDay(page, "3월 4일");
  await button(page.locator("#day"), "수업 없던 날로").click();
  await sees(page, "#removed-days", "3월 4일");
  await openDay(page, "3월 10일");
  await saveHours(page, "09:00", "09:50");
  await markOf(page, line(haeun), "3월 10일", "결석");
  await (await markOf(page, line(jiho), "3월 10일", "결석")).click();
  await (await markOf(page, line(sua), "3월 10일", "출석")).click();
  await markOf(page, line(sua), "3월 10일", "결석 (직접 고침)");
  await markOf(page, line(joiner), "3월 10일", "명단에 없던 날");
  await closeAll(page);

  await pressFor(page, FOURTH, "출석부");
  await sees(page, "#register-gatherings", /3월 4일.*7명이 왔지만/);
  await button(page.locator("#register"), "출석부에 넣기").click();
  await markOf(page, line(jose), "3월 4일", "출석");
  await openDay(page, "3월 11일");
  await saveHours(page, "10:00", "10:50");
  await markOf(page, line(chaewon), "3월 11일", "출석");

  // Then through the exams.
  await openCard(THIRD, doyun);
  await button(page, "다른 학생에게 주기").click();
  await pick(page, line(seoyeon));
  await answer(page);
  await sees(page, "#exam-rows", "이서연에게 줌");
  await button(page, "돌려받기").click();
  await sees(page, "#earned", "시험 1번");
  await button(page, "다른 학생에게 주기").click();
  await pick(page, line(seoyeon));
  await answer(page);
  await sees(page, "#earned", "시험 0번");
  await openCard(THIRD, yejun);
  await button(page, "무효로 하기").click();
  await button(page, "무효 취소").waitFor();
  await openCard(FOURTH, chaewon);
  await button(page, "다시 나누기").click();
  await answer(page);
  await closeAll(page);
  await page.fill("#search", "Pepe");
  await tile(page, "Pepe").click();
  await button(page, "이 사람은…").click();
  await page.fill("#pick-search", "jose");
  await pick(page, line(jose));
  await answer(page);

  await restart("2026-04-01 09:00:00");
  const days = {
    [THIRD]: ["2026-03-03", "2026-03-10", "2026-03-17"],
    [FOURTH]: ["2026-03-04", "2026-03-11"],
  };
  for (const [label, students] of Object.entries(rolls)) {
    await pressFor(page, label, "성적");
    await sees(page, "#grade-summary", "마감 없음");
    await checkSheets(page, label, students, days[label]);
    await page.fill("#since-day", "2026-03-13");
    await sees(page, "#grade-summary", "2026-03-13부터");
    await checkSheets(page, label, students, days[label], { since: "2026-03-13 00:00:00" });
    await closeAll(page);
  }
  assert.deepEqual((await server.api("gatherings")).gatherings, []);
  // libfaketime frees its shared memory only at an orderly exit.
  await server.stop("SIGTERM");
});
