// Names, codes and shared browsers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, sees } from "./support/browser.js";
import {
  CODE,
  guess,
  join,
  joinInNewBrowser,
  ready,
  reload,
  rows,
  solve,
  startGame,
  startPlaying,
  submitName,
  takeName,
  tap,
} from "./support/play-page.js";
import { winBaseball } from "./support/players.js";
import { startServer } from "./support/server.js";

const IN_MID_GAME = { name: "까치", game: "baseball", guesses: ["123"] };

async function readCode(page) {
  await page.click("#name");
  assert.doesNotMatch(await page.textContent("#naming"), CODE);
  await page.getByText("내 코드 보기").click();
  await sees(page, "#my-code output", CODE);
  const code = await page.textContent("#my-code output");
  await tap(page, "닫기");
  return code;
}

async function names(server) {
  return (await server.api("players")).players.flatMap(({ name }) => name ?? []).sort();
}

test("a taken name is refused in the dialog, and the text stays", async (t) => {
  const { page, server } = await startPlaying(t);
  await server.player("name 곰");
  for (const [name, cause] of [
    ["곰", "이미 사용 중"],
    ["가".repeat(11), "너무 깁니다"],
  ]) {
    await submitName(page, name);
    await sees(page, "#name-error", cause);
    assert.equal(await page.inputValue("#new-name"), name);
  }
  await takeName(page, "<b>{n}</b>");
  assert.equal(await page.locator("b").count(), 0);
});

test("a code is shown on request, and brings the game to another device", async (t) => {
  const { page, server } = await startPlaying(t, IN_MID_GAME);
  const code = await readCode(page);
  const other = await joinInNewBrowser(server);
  await other.click("#name");
  await other.getByText("코드로 이어 하기").click();
  await other.fill("#code", "AAAAA-AAAAA");
  await tap(other, "이어 하기");
  await sees(other, "#code-error", "없는 코드");
  await other.fill("#code", code.toLowerCase());
  await tap(other, "이어 하기");
  await sees(other, "#name", "까치");
  assert.equal((await rows(other)).length, 1);
});

test("a code in the name's field never becomes a name", async (t) => {
  const { page, server } = await startPlaying(t, IN_MID_GAME);
  const code = await readCode(page);
  const other = await joinInNewBrowser(server);
  await submitName(other, "AAAAA-AAAAA");
  await sees(other, "#code-error", "없는 코드");
  await submitName(other, `resume ${code}`);
  await sees(other, "#name", "까치");
  assert.deepEqual(await names(server), ["까치"]);
});

test("a code that the teacher has replaced does not reach the browser", async (t) => {
  const { page, server } = await startPlaying(t, IN_MID_GAME);
  const { players } = await server.api("players");
  await server.api(`players/${players[0].id}/new-code`, {});
  await sees(page, "#note", "코드");
  await page.click("#name");
  await page.getByText("내 코드 보기").click();
  await sees(page, "#my-code", "선생님께 물어보세요");
  assert.doesNotMatch(
    await page.evaluate(() =>
      JSON.stringify([document.body.innerText, localStorage, sessionStorage]),
    ),
    /[A-Z\d]{5}-[A-Z\d]{5}/,
  );
});

test("a student whose code was replaced is asked for the new one, which brings their game", async (t) => {
  const { page, server } = await startPlaying(t, IN_MID_GAME);
  const [{ id }] = (await server.api("players")).players;
  const { code } = await server.api(`players/${id}/new-code`, {});
  await sees(page, "#note", "새 코드");
  await reload(page);
  assert.match(await page.innerText("#note"), /^선생님이 코드를 바꿨습니다/);
  await submitName(page, code);
  await sees(page, "#clues", "123");
});

test("'Not me' says what it costs, and asks", async (t) => {
  const { page } = await startPlaying(t, IN_MID_GAME);
  await tap(page, "까치", "내가 아니에요");
  await sees(page, "#question", "까치 님의 코드를 지웁니다");
  await sees(page, "#question output", CODE);
  await tap(page, "취소");
  await page.reload();
  await tap(page, "까치", "내가 아니에요", "새로 시작");
  await takeName(page, "곰");
  await page.locator("#start").waitFor();
});

test("a change of name asks whether it is the same person", async (t) => {
  const { page, server } = await startPlaying(t, IN_MID_GAME);
  await submitName(page, "까치2");
  await tap(page, "내 이름 바꾸기");
  await sees(page, "#name", "까치2");
  assert.equal((await rows(page)).length, 1);
  await submitName(page, "곰");
  await tap(page, "다른 사람");
  await sees(page, "#name", "곰");
  await page.locator("#start").waitFor();
  assert.deepEqual(await names(server), ["곰", "까치2"]);
});

test("after a quit, and in a new tab, the page asks who is there", async (t) => {
  const { page, profile, server } = await startPlaying(t, IN_MID_GAME);
  await tap(page, "까치", "나가기", "그만두기");
  await tap(page, "다시 접속");
  await sees(page, "#who", "까치 님인가요?");
  await tap(page, "네, 저예요");
  await startGame(page, "baseball");
  await guess(page, "456");
  await page.close();

  const reopened = await join(profile, server.url);
  await sees(reopened, "#who", "까치 님인가요?");
  await tap(reopened, "네, 저예요");
  assert.deepEqual(await rows(reopened), ["4 5 6: 낫싱"]);
});

test("in a new class, the last student's name stays free until they say that it is them", async (t) => {
  const { page, server } = await startPlaying(t, IN_MID_GAME);
  await tap(page, "까치");
  await server.api("new-class", {});
  await sees(page, "#who", "까치 님인가요?");
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await page.reload();
  await tap(page, "English", "No, someone else", "Start afresh");
  await takeName(page, "까치");
  await page.locator("#start").waitFor();
});

test("a browser that blocks storage still plays", async (t) => {
  const { page } = await startPlaying(t);
  await page.addInitScript(() => {
    Storage.prototype.getItem = Storage.prototype.setItem = () => {
      throw new DOMException("blocked", "SecurityError");
    };
  });
  await page.reload();
  await takeName(page, "까치");
  await startGame(page, "baseball");
  await guess(page, "713");
  await sees(page, "#baseball .result", "한 번에 맞혔습니다");
});

test("a closed room says so to a newcomer, until it is opened", async (t) => {
  const server = await startServer(t);
  await server.api("room", { open: false });
  const late = await joinInNewBrowser(server);
  await late.click(".game");
  await sees(late, "#note", "입장을 닫았습니다");
  await server.api("room", { open: true });
  await late.locator("#note").waitFor({ state: "hidden" });
});

// What an input method does when Enter is pressed while 름 is still being composed.
const taken = (key) => (cdp) =>
  cdp.send("Input.dispatchKeyEvent", {
    type: "rawKeyDown",
    key,
    code: "Enter",
    windowsVirtualKeyCode: 229,
  });
const commit = (cdp) => cdp.send("Input.insertText", { text: "름" });
const enter = (_, page) => page.keyboard.press("Enter");
const clickSave = (_, page) => button(page, "저장").click();
const INPUT_METHODS = {
  "passes Enter on": [taken("Enter"), commit, enter],
  "keeps Enter": [taken("Enter"), commit],
  "keeps Enter and calls it Process": [taken("Process"), commit],
  "reports Enter after the syllable": [commit, taken("Enter")],
  "leaves the syllable open at Enter": [enter],
  "is interrupted by the button": [clickSave],
};

test("a name that ends in mid-syllable is saved whole", async (t) => {
  const server = await startServer(t);
  for (const [index, steps] of Object.values(INPUT_METHODS).entries()) {
    const page = await joinInNewBrowser(server);
    const cdp = await page.context().newCDPSession(page);
    await page.click("#name");
    await page.fill("#new-name", `${index}구`);
    for (const text of ["ㄹ", "르", "름"]) {
      await cdp.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
    }
    for (const step of steps) await step(cdp, page);
    await sees(page, "#name", `${index}구름`);
    await ready(page);
    assert.equal(await page.locator("dialog[open]").count(), 0);
  }
});

test("the start screen takes a slip's code beside the name", async (t) => {
  const { page, server } = await startPlaying(t);
  const { students } = await server.api("sections", { label: "3반", list: "1 김민수" });
  await page.click("#ask-code");
  await page.keyboard.type(`${students[0].code}\n`);
  await sees(page, "#name", "김민수");
  assert.ok(await page.isHidden("#introduce"));
});

test("a listed name leads to the slip's code, and so does a section's race", async (t) => {
  const { page, server } = await startPlaying(t);
  const { section, students } = await server.api("sections", { label: "3반", list: "1 김민수" });
  await server.api("new-class", { section });
  await server.api("race", { games: 1, seconds: 600 });
  await sees(page, "#race", "명단에 있는 학생만");
  await button(page, "쪽지의 코드 입력").waitFor();
  await submitName(page, "김민수");
  await sees(page, "#name-error", "쪽지의 코드를");
  await page.keyboard.type(`${students[0].code}\n`);
  await sees(page, "#name", "김민수");
  await tap(page, "참가");
  await sees(page, "#baseball h1", "경주 1/1");
});

test("a player whom the teacher merges plays on as the student, after a reload too", async (t) => {
  const { page, server } = await startPlaying(t, IN_MID_GAME);
  const [{ id }] = (await server.api("players")).players;
  const { students } = await server.api("sections", { label: "3반", list: "1 김민수" });
  await server.api(`players/${id}/merge`, { into: students[0].player });
  await sees(page, "#note", "김민수");
  await page.reload();
  await sees(page, "#name", "김민수");
  await sees(page, "#clues", "123");
});

test("hidden names are hidden in the rankings, where a player finds their own row", async (t) => {
  const flags = ["--seed", "1"];
  const { page, server } = await startPlaying(t, { flags, name: "까치", game: "baseball" });
  await Promise.all([solve(page), server.player("name 곰").then(winBaseball)]);
  await server.api("room", { names: false });
  await tap(page, "순위");
  const names = await page.locator(".leaders bdi").allTextContents();
  assert.deepEqual(names.sort(), ["(이름 숨김)", "까치"]);
  await sees(page, ".leaders [aria-current]", "까치");
});
