// The teacher's page during a class: the students, an announcement and a race.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNoSidewaysScroll, button, PHONE, sees } from "./support/browser.js";
import { CODE } from "./support/play-page.js";
import { answer, LAPTOP, lists, startClass, teach, tile } from "./support/teacher-page.js";

const confirm = (page) => page.click("#confirm");

test("the counts tell students apart, and filter the list", async (t) => {
  const { server, page } = await teach(t);
  await server.player("name 새내기");
  await server.player("name 힌트왕", "1", "hint", "713", "1", "713");
  await server.player("name 포기왕", ...Array(3).fill(["1", "123", "menu"]).flat());
  (await server.player("name 조퇴")).leave();
  await sees(page, "#counts", /^전체 5시작 전 1하는 중 2도움 필요 1입력 없음 0나감 1/);
  assert.equal(await tile(page, "새내기").textContent(), "새내기시작 전0승");
  assert.equal(await tile(page, "힌트왕").textContent(), "힌트왕다음 게임 전2승(힌트 1)");
  assert.equal(await tile(page, "포기왕").textContent(), "포기왕3판 포기함0승, 포기 3");

  await button(page, "도움 필요 1").click();
  await lists(page, "포기왕");
  await button(page, "하는 중 2").click();
  await lists(page, "까치", "힌트왕");
  await page.fill("#search", "힌트");
  await lists(page, "힌트왕");
  await page.fill("#search", "&?#");
  await sees(page, "#list-note", "해당하는 사람이 없습니다");
  await page.fill("#search", "");
  await button(page, "하는 중 2").click();
  await lists(page, "까치", "새내기", "힌트왕", "포기왕", "조퇴");
});

test("an opened student shows guesses and the refused line as they come, and no secret", async (t) => {
  const { page, player } = await teach(t);
  await tile(page, "까치").click();
  await sees(page, "#guesses", /^123 1S 1B$/);
  await player.send("456");
  await player.send("<b>7133</b>");
  await sees(page, "#guesses", "456 0S 0B");
  await sees(page, "#facts", /<b>●●●●<\/b>\n숫자가 아닌/);
  await player.send("713");
  await sees(page, "#facts", "1승");
  assert.doesNotMatch(await page.textContent("#student"), /713/);
});

test("35 students fit a laptop, and a phone keeps the tools and any trouble in sight", async (t) => {
  const { server, page } = await teach(t, { ...LAPTOP, expected: /net::ERR_/ });
  for (let n = 10; n < 44; n++) await server.player(`name 아주아주긴이름${n}`);
  await server.api("announce", { text: "5분 남았습니다" });
  await sees(page, "#summary", /35명.*5분/);
  const inSight = (selector) =>
    page.locator(selector).evaluateAll(
      (all) =>
        all.filter((it) => {
          const { x, y, width, height } = it.getBoundingClientRect();
          const corners = [
            [x + 6, y + 6],
            [x + width - 6, y + height - 6],
          ];
          return corners.every((corner) => it.contains(document.elementFromPoint(...corner)));
        }).length,
    );
  for (const language of ["English", "한국어"]) {
    await page.setViewportSize(LAPTOP.viewport);
    await button(page, language).click();
    assert.equal(await inSight("#players button"), 35, language);
    await page.setViewportSize({ width: 320, height: 568 });
    await assertNoSidewaysScroll(page);
    await page.locator("#players button").last().focus();
    assert.equal(await inSight(":focus, #tools button"), 7, language);
    await page.evaluate(() => scrollTo(0, 0));
  }
  await page.locator("#players button").last().focus();
  await server.stop();
  await sees(page, "#trouble", "서버가 응답하지 않습니다");
  assert.equal(await inSight("#trouble"), 1);
});

test("the keyboard reaches the tools before the list, and comes back from a student", async (t) => {
  const { server, page } = await teach(t);
  await page.focus("#open-announce");
  const stops = [];
  while (stops.at(-1) !== "players") {
    await page.keyboard.press("Tab");
    stops.push(await page.locator(":focus").evaluate((it) => it.closest("[id]").id));
  }
  for (const stop of ["new-class", "counts", "search", "select"]) assert.ok(stops.includes(stop));
  await page.keyboard.press("Enter");
  await sees(page, "#student-name", "까치");
  await page.keyboard.press("Escape");
  await server.player("name 고래");
  await lists(page, "고래", "까치");
  assert.match(await page.textContent(":focus"), /^까치/);
});

test("a player is renamed for the class, and a bad name is explained", async (t) => {
  const { server, page, player } = await teach(t, { ...PHONE, expected: /status of 400/ });
  await server.player("name 곰");
  await tile(page, "까치").click();
  await button(page, "이름 바꾸기").click();
  const field = page.getByRole("textbox", { name: "까치의 새 이름" });
  const refused = {
    "": "입력하세요",
    곰: "이미 사용 중",
    ["가".repeat(11)]: "너무",
    "a\u200b": "보이지",
  };
  for (const [name, words] of Object.entries(refused)) {
    await field.fill(name);
    await confirm(page);
    await sees(page, "dialog .error", words);
  }
  await field.fill("<i>=1+1</i>");
  await field.press("Enter");
  await player.read(/이름을 바꿨습니다: <i>=1\+1<\/i>/);
  await sees(page, "#student-name", "<i>=1+1</i>");
  await lists(page, "곰", "<i>=1+1</i>");
  assert.equal(await page.locator("i").count(), 0);
  await assertNoSidewaysScroll(page);
});

test("a player is removed only after a confirmation, and can be renamed and let back in", async (t) => {
  const { server, page, player } = await teach(t);
  const [code] = CODE.exec(await player.send("name 까치"));
  await tile(page, "까치").click();
  await button(page, "퇴장").click();
  await page.keyboard.press("Enter");
  assert.match(await player.send("456"), /낫싱/);
  await button(page, "퇴장").click();
  await answer(page);
  await player.read(/선생님이 내보냈습니다/);
  await button(page, "퇴장됨 1").click();
  await tile(page, "까치").click();
  await button(page, "이름 바꾸기").click();
  await answer(page, "7번");
  await lists(page, "7번");
  await server.player(`resume ${code}`);
  await button(page, "다시 들이기").click();
  await sees(page, "#counts", "퇴장됨 0");
  assert.deepEqual((await server.api("board")).newcomers, ["7번"]);
});

test("several players are removed at once, by choice or by address", async (t) => {
  const { server, page, player } = await teach(t);
  for (const name of ["스팸1", "스팸2", "스팸3", "고래"]) await server.player(`name ${name}`);
  await page.fill("#search", "스팸");
  await lists(page, "스팸1", "스팸2", "스팸3");
  await button(page, "여럿 선택").click();
  await button(page, "모두 선택").click();
  await tile(page, "스팸2").click();
  await button(page, "2명 퇴장").click();
  await sees(page, "#question-title", "스팸1, 스팸3: 퇴장");
  await answer(page);
  await sees(page, "#toast", "2명을 퇴장");
  assert.match(await player.send("456"), /낫싱/);

  await tile(page, "스팸2").click();
  await button(page, "이 주소 모두 퇴장").click();
  await sees(page, "#question-title", "127.0.0.1의 3명");
  await answer(page);
  await sees(page, "#counts", "퇴장됨 5");

  await button(page, "여럿 선택").click();
  await server.api("new-class", {});
  await page.locator("#selection").waitFor({ state: "hidden" });
});

test("another section's student has no button that acts on this class", async (t) => {
  const { server, page } = await teach(t);
  const { section } = await server.api("sections", { label: "3반", list: "1 김민수" });
  const { students } = await server.api("sections", { label: "4반", list: "1 박지훈" });
  await server.api("new-class", { section });
  for (const line of ["name 고래", "name 수달", `resume ${students[0].code}`]) await server.player(line);
  await lists(page, "김민수", "고래", "수달");
  await page.fill("#search", "박지훈");
  const detail = page.waitForResponse(`**/api/players/${students[0].player}`);
  await tile(page, "박지훈").click();
  await detail;
  await page.waitForResponse("**/api/players?*");
  assert.deepEqual(await page.locator("#student .pairs :visible").allTextContents(), ["이름 바꾸기", "새 코드"]);
});

test("acting on a player who has gone is explained", async (t) => {
  const { server, page } = await teach(t, { expected: /status of 404/ });
  const { students } = await server.api("sections", { label: "3반", list: "1 김민수" });
  await tile(page, "까치").click();
  await button(page, "새 코드").click();
  await server.api("players/1/merge", { into: students[0].player });
  await confirm(page);
  await sees(page, "#question .error", "이미 나간");
});

test("a new code is shown once, and works", async (t) => {
  const { server, page, player } = await teach(t);
  player.leave();
  await sees(page, "#players li", "보관 중");
  await tile(page, "까치").click();
  await button(page, "새 코드").click();
  await confirm(page);
  await sees(page, "output", "-");
  const code = await page.textContent("output");
  await page.click("#cancel");
  await page.locator("output").waitFor({ state: "detached" });
  assert.match(await (await server.player()).send(`resume ${code}`), /까치 님/);
});

test("an announcement reaches the players within its limit, and stands until taken down", async (t) => {
  const { server, page, player } = await teach(t, { expected: /status of 400/ });
  const announce = async (text) => {
    await page.fill("#announcement", text);
    await button(page, "보내기").click();
  };
  await button(page, "공지").click();
  await announce(" ");
  await sees(page, "#announce .error", "알릴 내용을 입력하세요");
  await announce("가".repeat(301));
  await sees(page, "#announce .error", "300자까지");
  await sees(page, "#length.over", "301 / 300");
  await announce("<b>5분</b> 남았습니다");
  await player.read(/\[NOTICE\] <b>5분<\/b> 남았습니다/);
  await sees(page, "#summary", "공지: <b>5분</b>");
  await button(page, "공지").click();
  await sees(page, "#length", /^0 \/ 300/);
  await button(page, "내리기").click();
  await sees(page, "#summary", /접속 중$/);
  assert.equal((await server.api("board")).announcement, null);
});

test("a refresh disturbs no typing, and tiles keep their places under a finger", async (t) => {
  const { server, page } = await teach(t);
  await tile(page, "까치").hover();
  await page.mouse.down();
  await server.player("name 고래");
  await sees(page, "#summary", "2명");
  await page.mouse.up();
  await sees(page, "#student-name", "까치");
  await page.keyboard.press("Escape");

  await button(page, "설정").click();
  await page.fill("#label", "쓰는 중");
  await server.player("help");
  await sees(page, "#players", "손님 #3");
  assert.equal(await page.inputValue(":focus"), "쓰는 중");
});

test("a race is started, watched and ended", async (t) => {
  const { server, page, player } = await teach(t);
  await server.player("help");
  await button(page, "경주").click();
  await sees(page, "#race-entry", "시작 전에 이름을 정해야");
  await sees(page, "#race-unnamed", "1명");
  await page.getByLabel("게임 수").fill("2");
  await page.getByLabel("제한 시간").fill("1.5");
  await button(page, "경주 시작").click();
  await sees(page, "#open-race", /^경주 1:[23]\d$/);
  await player.read(/경주/);
  await player.send("race");
  await sees(page, "#players", "까치경주 0수");
  await page.click("#open-race");
  await sees(page, "#race-progress", "1명 참가, 0명 완주");
  await button(page, "지금 끝내기").click();
  await answer(page);
  await sees(page, "#open-race", /^경주$/);
  const { state, secrets } = (await server.api("board")).race;
  assert.deepEqual([state, secrets.length], ["ended", 2]);
});

test("a search finds someone of an earlier class, who can be given a new code", async (t) => {
  const { server, page, player } = await teach(t);
  player.leave();
  await startClass(page, "2교시");
  await lists(page);
  await page.fill("#search", "까");
  await sees(page, "#players", "까치지난 수업: 수업 1");
  await button(page, "여럿 선택").click();
  await button(page, "모두 선택").click();
  assert.ok(await button(page, "0명 퇴장").isDisabled());
  await button(page, "취소").click();
  await tile(page, "까치").click();
  await button(page, "새 코드").click();
  await confirm(page);
  await sees(page, "output", "-");
  await sees(page, "#question-text", /코드로 이어 하기.*resume.*다시 볼 수 없습니다/);
  const code = await page.textContent("output");
  assert.match(await (await server.player()).send(`resume ${code}`), /까치 님/);
});

test("a name is not translated, and moves nothing if it runs right to left", async (t) => {
  const { server, page } = await teach(t);
  await server.player("name שרה");
  const leftEdge = (name) =>
    page.getByText(name, { exact: true }).evaluate((it) => {
      const range = new Range();
      range.selectNodeContents(it);
      return Math.round(range.getBoundingClientRect().x - it.getBoundingClientRect().x);
    });
  assert.equal(await leftEdge("שרה"), 0);
  await tile(page, "שרה").click();
  await button(page, "퇴장").click();
  assert.match(await page.textContent("#question-title"), /^\u2068+שרה\u2069+: 퇴장/);
  const translated = await page
    .getByText("שרה")
    .evaluateAll((all) => all.map((it) => it.translate));
  assert.deepEqual(translated, [false, false, false]);
});
