import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNoSidewaysScroll, button, PHONE, sees } from "./support/browser.js";
import { shows, startPlaying, type } from "./support/play-page.js";

async function tap(page, ...names) {
  for (const name of names) await button(page, name).tap();
}

test("baseball is played by tapping, and the phone's keyboard stays down", async (t) => {
  const { page } = await startPlaying(t, PHONE);
  await tap(page, "숫자 야구", "1", "2", "9", "지우기", "3", "4", "보내기");
  await shows(page, "1231스트라이크 1볼");
  await tap(page, "1", "1", "2", "보내기");
  await sees(page, "#lines .error", "중복");
  await tap(page, "힌트");
  await shows(page, "남은 후보");
  await tap(page, "4", "5", "6", "보내기");
  await shows(page, "낫싱");
  assert.notEqual(await page.evaluate(() => document.activeElement.id), "line");
  await tap(page, "7", "1", "3", "보내기", "복기", "점수", "순위", "도움말");
  await shows(page, "정답 713, 3번 만에");
  await shows(page, "순위 제외): 1승");
  await shows(page, "아직 순위가 없습니다");
  await sees(page, ".row", "프로그램용 응답");
  await assertNoSidewaysScroll(page);
  await assertNoSidewaysScroll(page, "#transcript");
  await tap(page, "한 판 더", "메뉴");
  await button(page, "묵찌빠").waitFor();
});

test("with the coach off, no button offers it", async (t) => {
  const { page } = await startPlaying(t, { ...PHONE, flags: ["--coach", "off"] });
  await tap(page, "숫자 야구", "7", "1", "3", "보내기");
  await button(page, "한 판 더").waitFor();
  assert.equal(await page.getByRole("button", { name: /힌트|복기/ }).count(), 0);
});

test("muk-chi-ba is played by tapping", async (t) => {
  const { page } = await startPlaying(t, { ...PHONE, flags: ["--seed", "1"] });
  await tap(page, "묵찌빠");
  await sees(page, "#prompt", "가위(1)");
  while (!(await page.textContent("#lines")).includes("승리!")) {
    await page.getByRole("button", { name: /^(바위|묵)$/ }).tap();
    await sees(page, "#prompt", ":");
  }
  await button(page, "숫자 야구").waitFor();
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
const clickSend = (_, page) => button(page, "보내기").click();
const INPUT_METHODS = {
  "passes Enter on": [taken("Enter"), commit, enter],
  "keeps Enter": [taken("Enter"), commit],
  "keeps Enter and calls it Process": [taken("Process"), commit],
  "reports Enter after the syllable": [commit, taken("Enter")],
  "leaves the syllable open at Enter": [enter],
  "is interrupted by the send button": [clickSend],
};

test("a line ending in mid-syllable is sent whole, and once", async (t) => {
  const { page, profile } = await startPlaying(t);
  const cdp = await profile.newCDPSession(page);
  const sent = [];
  for (const [behaviour, steps] of Object.entries(INPUT_METHODS)) {
    const name = `${sent.length}구`;
    await page.fill("#line", `이름 ${name}`);
    for (const text of ["ㄹ", "르", "름"]) {
      await cdp.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
    }
    for (const step of steps) await step(cdp, page);
    await sees(page, "#name", `${name}름`);
    sent.push(`이름 ${name}름`);
    assert.deepEqual(await page.locator("kbd").allTextContents(), sent, behaviour);
    assert.equal(await page.inputValue("#line"), "", behaviour);
  }
});

test("names and notices stay text", async (t) => {
  const { page, server } = await startPlaying(t, PHONE);
  await tap(page, "이름 정하기");
  await page.fill("#new-name", "<b>=1+1</b>");
  await tap(page, "저장");
  await sees(page, "#name", "<b>=1+1</b>");
  await server.api("announce", { text: "<b>조용</b>" });
  await sees(page, ".notice", "[NOTICE] <b>조용</b>");
  await page.reload();
  await shows(page, "<b>=1+1</b> 님");
  assert.equal(await page.locator("b").count(), 0);
});

test("the page and the dialogue change language together", async (t) => {
  const { page } = await startPlaying(t, { ...PHONE, flags: ["--lang", "en"] });
  await sees(page, "#prompt", "Choose a game:");
  await button(page, "한국어").click();
  await sees(page, "#prompt", "게임을 선택해주세요:");
  await page.reload();
  await button(page, "숫자 야구").waitFor();
  await type(page, "en");
  await button(page, "Help").waitFor();
  await assertNoSidewaysScroll(page, "#commands");
});

test("the transcript is bounded", async (t) => {
  const { page } = await startPlaying(t);
  await button(page, "도움말").evaluate((help) => Array.from({ length: 40 }, () => help.click()));
  await type(page, "score");
  await shows(page, "아직 기록이 없습니다");
  assert.equal(await page.locator("#lines > p").count(), 500);
});
