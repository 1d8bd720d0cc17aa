// The play page's games.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, sees } from "./support/browser.js";
import {
  finishMukchiba,
  FIXED_SECRET,
  followWithNews,
  guess,
  linesSent,
  ready,
  reload,
  rows,
  slots,
  solve,
  startGame,
  startPlaying,
  tap,
} from "./support/play-page.js";
import { SECRETS } from "./support/players.js";

const RANKED = ["--seed", "1", "--rank-min-wins", "1"];

test("baseball is played by tapping, to a result and a review", async (t) => {
  const { page } = await startPlaying(t, { game: "baseball" });
  await tap(page, ..."129", "지우기", ..."34", "확인", ..."456", "확인", ..."713", "확인");
  assert.deepEqual(await rows(page), [
    "1 2 3: 1스트라이크 1볼",
    "4 5 6: 낫싱",
    "7 1 3: 3스트라이크",
  ]);
  assert.deepEqual(await page.locator("#clues .marks").allTextContents(), ["SB", "낫싱", "SSS"]);
  await sees(page, "#baseball .result", "3번 만에 맞혔습니다!");
  await sees(page, "#baseball .result", "순위에 넣지 않습니다");
  await tap(page, "복기");
  await sees(page, ".review li:nth-child(1)", "후보 504개 → 36개");
  await sees(page, ".review li:nth-child(2)", "정답일 수 없는 수였습니다. 코치의 선택: 145");
  await sees(page, ".review li:nth-child(3)", "후보 18개 중에서 맞혔습니다");
});

test("the keypad refuses a repeat, a short guess and an old guess, at no cost", async (t) => {
  const { page } = await startPlaying(t, { game: "baseball" });
  await tap(page, "1", "1");
  await sees(page, "#remark", "같은 숫자는 한 번만");
  await tap(page, "2", "확인");
  await sees(page, "#remark", "숫자 3개를 채우세요");
  await guess(page, "3", "123");
  await sees(page, "#remark", "이미 낸 숫자");
  assert.deepEqual(await rows(page), ["1 2 3: 1스트라이크 1볼"]);
});

test("crosses and digits survive a reload, and not the game", async (t) => {
  const { page } = await startPlaying(t, { game: "baseball", guesses: ["456"] });
  const crossed = () => page.locator("#keypad .crossed").allTextContents();
  await page.click("#clues [data-digit='4']");
  await tap(page, "메모", "5", "6", "6, 지워 둠", "메모", "7", "1");
  await reload(page);
  assert.deepEqual([await crossed(), await slots(page)], [["4", "5"], "71"]);
  assert.deepEqual(await page.locator("#clues .crossed").allTextContents(), ["4", "5"]);

  await tap(page, "포기", "포기");
  await sees(page, "#baseball .result", "포기했습니다");
  assert.doesNotMatch(await page.innerText("main"), /713/, "the fixed secret is not given away");
  await tap(page, "한 판 더");
  assert.deepEqual([await crossed(), await slots(page), await rows(page)], [[], "", []]);
  await tap(page, "9", "처음으로");
  await startGame(page, "baseball");
  assert.equal(await slots(page), "");
});

test("a guess past the hundredth is still scored", async (t) => {
  const { page } = await startPlaying(t, { reducedMotion: "reduce", game: "baseball" });
  await page.evaluate(
    async (guesses) => {
      for (const digits of guesses) {
        for (const key of [...digits, "Enter"])
          document.dispatchEvent(new KeyboardEvent("keydown", { key }));
        while (document.querySelector("[aria-busy=true]"))
          await new Promise((go) => setTimeout(go));
      }
    },
    SECRETS.slice(0, 102),
  );
  assert.equal(await page.locator("#clues li").last().textContent(), "102285낫싱");
  assert.equal(await slots(page), "");
});

test("a win shows its count and place, also after a reload", async (t) => {
  const { page } = await startPlaying(t, { flags: RANKED, name: "까치", game: "baseball" });
  const { length } = await solve(page);
  await sees(page, "#baseball .result", `${length}번 만에 맞혔습니다!`);
  await sees(page, "#baseball .standing", `1위 · 1승, 평균 ${length}.00번`);
  const before = await page.innerText("main");
  await reload(page);
  assert.equal(await page.innerText("main"), before);
  await tap(page, "순위");
  await sees(page, ".leaders [aria-current]", "1까치");
});

test("a hint, giving up and leaving say what they cost, and ask", async (t) => {
  const options = { flags: RANKED, game: "baseball", guesses: ["123"] };
  const { page, server } = await startPlaying(t, options);
  for (const [action, cost] of [
    ["힌트", "순위에 포기로"],
    ["포기", "평균에"],
    ["처음으로", "평균에"],
  ]) {
    await tap(page, action);
    await sees(page, "#question", cost);
    await tap(page, "취소");
  }
  assert.equal(await page.textContent("#remark"), "");
  assert.equal((await server.api("board")).games_abandoned, 0);

  await tap(page, "힌트", "힌트 보기");
  await sees(page, "#remark", /추천 \d{3} \(후보 \d+개\)/);
  await tap(page, "포기", "포기");
  await sees(page, "#baseball .result", /정답은 \d{3}/);
  assert.equal((await server.api("board")).games_abandoned, 1);
});

test("a button offers the coach only while the teacher has it on", async (t) => {
  const flags = [...FIXED_SECRET, "--coach", "off"];
  const { page, server } = await startPlaying(t, { flags, game: "baseball" });
  assert.equal(await button(page, "힌트").count(), 0);
  await server.api("room", { coach: true });
  await button(page, "힌트").waitFor();
  await server.api("room", { coach: false });
  await button(page, "힌트").waitFor({ state: "hidden" });
  await guess(page, "713");
  await button(page, "한 판 더").waitFor();
  assert.equal(await button(page, "복기").count(), 0);
});

test("a practice game says so, and costs nothing to leave", async (t) => {
  const { page } = await startPlaying(t, { flags: RANKED });
  // A real one takes a million games first.
  await page.routeWebSocket("**/ws", (near) => {
    const far = near.connectToServer();
    far.onMessage((view) => near.send(view.replace('"practice":false', '"practice":true')));
  });
  await reload(page);
  await startGame(page, "baseball");
  await guess(page, "123");
  await sees(page, "#practice", "연습 게임");
  await tap(page, "처음으로");
  await page.locator("#start").waitFor();
  assert.ok(await page.isHidden("#practice"));
});

test("muk-chi-ba's buttons keep their places, and a win looks unlike a loss", async (t) => {
  const { page } = await startPlaying(t, { flags: RANKED });
  const places = () =>
    Promise.all(
      ["rock", "scissors", "paper"].map((hand) =>
        page.locator(`#hands [value=${hand}]`).boundingBox(),
      ),
    );
  await startGame(page, "mukchiba");
  const opening = await places();
  while (await button(page, "바위").isVisible()) await tap(page, "바위");
  await sees(page, "#turn", "의 공격");
  await sees(page, "#player-hand", "나: 바위");
  assert.deepEqual(await page.locator("#hands span").allTextContents(), ["묵", "찌", "빠"]);
  assert.deepEqual(await places(), opening);
  await tap(page, "처음으로");
  await sees(page, "#question", "패배로 남습니다");
  await tap(page, "취소");

  const looks = {};
  while (!looks.won || !looks.lost) {
    const outcome = await finishMukchiba(page);
    await page.reload();
    await sees(page, "#turn", outcome === "won" ? "승리!" : "패배");
    looks[outcome] = await page
      .locator("#mukchiba .result")
      .evaluate((it) => getComputedStyle(it).background);
    await tap(page, "한 판 더");
  }
  assert.notEqual(looks.won, looks.lost);
});

test("a double tap makes one move, and nothing on the next screen", async (t) => {
  const { page } = await startPlaying(t);
  const lines = linesSent(page);
  // The second tap comes as soon as the page has changed, which is the worst moment for it.
  const doubleTap = async (selector, changed) => {
    await page.click(selector, { trial: true });
    await page.locator(selector).evaluate(async (target, changed) => {
      const { x, y, width, height } = target.getBoundingClientRect();
      target.click();
      while (!document.querySelector(changed)) await new Promise(requestAnimationFrame);
      document
        .elementFromPoint(x + width * 0.75, y + height / 2)
        .dispatchEvent(new MouseEvent("click", { bubbles: true }));
    }, changed);
    await ready(page);
  };
  await page.reload();
  await startGame(page, "baseball");
  await tap(page, "7", "1", "3");
  await doubleTap("#guess", "#baseball .result:not([hidden])");
  await doubleTap("#baseball .again", "#keypad:not([hidden])");
  assert.equal(await slots(page), "");
  await tap(page, "처음으로");
  await startGame(page, "mukchiba");
  await doubleTap("#hands [value=paper]", "[data-arena=shaking]");
  assert.deepEqual(lines, ["baseball", "713", "1", "menu", "mukchiba", "paper"]);
});

test("rankings, help and the name open over the game, and leave it as it was", async (t) => {
  const { page } = await startPlaying(t, { game: "baseball", guesses: ["123"] });
  await tap(page, "7");
  const before = await page.innerText("main");
  for (const [opener, text] of [
    ["순위", "아직 아무도"],
    ["도움말", "정답이 425라면"],
    ["이름 정하기", "한글 10자"],
  ]) {
    await tap(page, opener);
    await sees(page, "dialog[open]", text);
    await page.keyboard.type("8");
    await tap(page, "닫기");
    assert.equal(await page.innerText("main"), before);
  }
});

test("a change of language redraws everything, and lasts", async (t) => {
  const flags = [...FIXED_SECRET, "--hint-order", "balls-first"];
  const { page } = await startPlaying(t, { flags, game: "baseball", guesses: ["123", "456"] });
  await tap(page, "힌트", "English");
  assert.deepEqual(await rows(page), ["1 2 3: 1 ball 1 strike", "4 5 6: Nothing"]);
  assert.doesNotMatch(await page.innerText("main"), /[가-힣]/);
  await page.reload();
  await sees(page, "#remark", "(18 possible)");
});

test("an announcement stays text, and stands until it is closed", async (t) => {
  const { page, server } = await startPlaying(t);
  await server.api("announce", { text: "<b>조용</b> {n}" });
  await sees(page, "#announcement", "<b>조용</b> {n}");
  await page.reload();
  await sees(page, "#announcement", "<b>조용</b> {n}");
  await tap(page, "닫기");
  assert.equal(await page.isVisible("#announcement"), false);
});

test("news outlasts the next moves until there has been time to read it", async (t) => {
  const { page } = await startPlaying(t);
  await page.clock.install();
  await followWithNews(page, { 123: "첫 소식.", 713: "끝 소식." });
  await startGame(page, "baseball");
  await guess(page, "123", "456", "713");
  await sees(page, "#note", "끝 소식.");
  await page.click("#back");
  await page.locator("#start").waitFor();
  assert.equal(await page.innerText("#note p"), "첫 소식. 끝 소식.");
  await page.clock.fastForward(10_000);
  await page.locator("#note").waitFor({ state: "hidden" });

  await startGame(page, "baseball");
  await guess(page, "123");
  await sees(page, "#note", "첫 소식.");
  await page.clock.fastForward(60_000);
  assert.ok(await page.isVisible("#note"), "news waits for a player who has not moved on");
  await guess(page, "456");
  assert.ok(await page.isHidden("#note"));
});
