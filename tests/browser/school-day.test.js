// Three periods with namesakes and a shared browser. Every sheet must say what was played.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, newProfile, sees } from "./support/browser.js";
import { newLedger } from "./support/ledger.js";
import { CODE, FAILED_SOCKET, join, solve, startGame, takeName, tap } from "./support/play-page.js";
import { fitting, SECRETS, winBaseball } from "./support/players.js";
import { startServer } from "./support/server.js";
import {
  answer,
  download,
  LAPTOP,
  lists,
  openTeacher,
  startClass,
  tile,
} from "./support/teacher-page.js";

const SHEETS = ["players", "results", "races", "exams"];

/** Solves the game in progress in script mode by the first guess that fits, and counts them. */
async function solveAsScript(player) {
  let candidates = SECRETS;
  for (let guesses = 1; ; guesses++) {
    const { strikes, balls } = JSON.parse(await player.send(candidates[0]));
    if (strikes === 3) return guesses;
    candidates = fitting(candidates, candidates[0], strikes, balls);
  }
}

async function sitExam(player, games) {
  await player.send("exam");
  const counts = [];
  while (counts.length < games) counts.push(await solveAsScript(player));
  return counts;
}

async function playMukchibaAsScript(player) {
  await player.send("2");
  for (let moves = 1; ; moves++) {
    const { winner } = JSON.parse(await player.send("rock"));
    if (winner) return { moves, outcome: winner === "computer" ? "lost" : "won" };
  }
}

test("every sheet of a school day says what was played, after two restarts", async (t) => {
  const expected = new RegExp(`net::ERR_|${FAILED_SOCKET.source}`);
  const server = await startServer(t, "--results", "day.db", "--seed", "1", "--max-lines-per-sec", "0");
  const teacher = await openTeacher(await newProfile({ ...LAPTOP, expected }), server);
  const lab = await join(await newProfile({ expected }), server.url);
  const ledger = newLedger();

  /** Notes that whoever the teacher now finds as `name` attends this class. */
  async function attends(name) {
    const { players } = await server.api("players");
    return ledger.attend(players.find((it) => it.name === name).id, name);
  }
  async function nextAtTheLab(name) {
    await tap(lab, "아니요, 다른 사람이에요", "새로 시작");
    await takeName(lab, name);
    return attends(name);
  }
  async function winAtTheLab(student) {
    await startGame(lab, "baseball");
    ledger.game(student, { moves: (await solve(lab)).length });
  }
  async function win(student, player) {
    ledger.game(student, { moves: await winBaseball(player) });
  }
  async function nextClass(label) {
    await startClass(teacher, label);
    ledger.startClass(label);
    await lists(teacher);
  }
  async function rename(student, shown, name) {
    await tile(teacher, shown).click();
    await button(teacher, "이름 바꾸기").click();
    await answer(teacher, name);
    await teacher.keyboard.press("Escape");
    student.name = name;
  }
  async function restart() {
    await server.stop("SIGTERM");
    await sees(teacher, "#trouble", "응답하지 않습니다");
    await server.start();
    await teacher.locator("#trouble").waitFor({ state: "hidden" });
  }

  // The first period: a hint, a game given up, a guest who is named after leaving, and a race.
  await button(teacher, "설정").click();
  await teacher.fill("#label", "1반");
  await button(teacher, "저장").click();
  ledger.startClass("1반");
  await takeName(lab, "김민준");
  const minjun = await attends("김민준");
  await winAtTheLab(minjun);
  await lab.click("#name");
  await lab.getByText("내 코드 보기").click();
  await sees(lab, "#my-code output", CODE);
  const minjunsCode = await lab.textContent("#my-code output");
  await tap(lab, "닫기");

  const seoyeonsPc = await server.player();
  const [seoyeonsCode] = CODE.exec(await seoyeonsPc.send("name 이서연"));
  const seoyeon = await attends("이서연");
  await win(seoyeon, seoyeonsPc);
  await seoyeonsPc.send("1");
  const lucky = /3스트라이크/.test(await seoyeonsPc.send("123"));
  await seoyeonsPc.send("menu");
  ledger.game(seoyeon, { moves: 1, outcome: lucky ? "won" : "abandoned" });
  await server.player("name 박도윤");
  await attends("박도윤");

  const guestsPc = await server.player("json", "1", "hint");
  const guest = await attends(null);
  ledger.game(guest, { moves: await solveAsScript(guestsPc), hinted: true, scripted: true });
  guestsPc.leave();
  await sees(teacher, "#counts", "나감 1");
  await rename(guest, `손님 #${guest.id}`, "정하준");

  await button(teacher, "경주").click();
  await teacher.getByLabel("게임 수").fill("2");
  await button(teacher, "경주 시작").click();
  await seoyeonsPc.read(/경주[^]*:$/);
  for (const line of ["json", "race"]) await seoyeonsPc.send(line);
  const guesses = (await solveAsScript(seoyeonsPc)) + (await solveAsScript(seoyeonsPc));
  ledger.entrant(seoyeon, { race: 1, rank: 1, solved: 2, guesses, scripted: true });

  // The second: a namesake at the same browser, and the first one back. 이서연 is still connected,
  // and is in none of it. The server restarts in the middle of a game, which costs nothing.
  await nextClass("2반");
  const secondMinjun = await nextAtTheLab("김민준");
  assert.notEqual(secondMinjun.id, minjun.id);
  await winAtTheLab(secondMinjun);
  const minjunsPc = await server.player(`resume ${minjunsCode}`, "menu");
  await win(ledger.attend(minjun.id, "김민준 2"), minjunsPc);

  const rudePc = await server.player("name 바보");
  const rude = await attends("바보");
  await win(rude, rudePc);
  await tile(teacher, "바보").click();
  await button(teacher, "퇴장").click();
  await answer(teacher);
  rude.removed = true;
  for (const line of ["2", "rock"]) await minjunsPc.send(line);
  await restart();
  await lists(teacher, "김민준", "김민준 2", "바보");
  await rename(rude, "바보", "=17번");

  // The third: a third student at the browser, a rename of one's own, exams, and a nameless guest.
  await nextClass("3반");
  await winAtTheLab(await nextAtTheLab("최지우"));
  const solver = await server.player("json", `resume ${seoyeonsCode}`, "name 서연");
  const renamed = ledger.attend(seoyeon.id, "서연");
  ledger.game(renamed, {
    game: "mukchiba",
    scripted: true,
    ...(await playMukchibaAsScript(solver)),
  });
  ledger.exam(renamed, await sitExam(solver, 504));
  ledger.exam(renamed, await sitExam(solver, 3));
  solver.leave();
  const namelessPc = await server.player("help");
  await win(await attends(null), namelessPc);
  await restart();

  await sees(teacher, "#players", /서연나감시험 2,450/);
  for (const sheet of SHEETS) {
    const tab = await openTeacher(teacher.context(), server);
    for (const which of [1, 2, 3, "all"]) {
      const { name, rows } = await download(tab, `${sheet}.csv`, which);
      const classInName = which === "all" ? "all" : `class${which}-${which}반`;
      assert.match(name, new RegExp(`^${sheet}-${classInName}-\\d{4}-\\d\\d-\\d\\d\\.csv$`));
      assert.deepEqual(rows.map(ledger.checkTimes), ledger.sheet(sheet, which), name);
    }
  }
});
