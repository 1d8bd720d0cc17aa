// Mending who is who on the teacher's page. term.test.js follows a merge to the grade sheet.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNoSidewaysScroll, button, PHONE, sees } from "./support/browser.js";
import { answer, closeAll, lists, pasteList, pick, pressFor, teach, tile } from "./support/teacher-page.js";

const candidates = (page) => page.locator("#candidates button:visible > span").allTextContents();

test("a double's student is offered first, can be searched for, and takes a confirmation", async (t) => {
  const { server, page } = await teach(t, { ...PHONE, expected: /status of 400/ });
  await server.api("sections", { label: "3반", list: "1 이서연\n2 김민수" });
  await server.api("sections", { label: "4반", list: "1 박지훈\n2 José" });
  await server.player("name 민수2", "1", "713");
  await tile(page, "민수2").click();
  await button(page, "이름 바꾸기").click();
  assert.equal(await button(page, "명단의 이름으로 되돌리기").count(), 0);
  await page.keyboard.type("김민수\n");
  await sees(page, "#question .error", "‘이 사람은…’으로 합치세요");
  await page.click("#cancel");

  await button(page, "이 사람은…").click();
  await sees(page, "#candidates", "4반");
  assert.deepEqual(await candidates(page), ["2 김민수 · 3반", "1 이서연 · 3반", "1 박지훈 · 4반", "2 José · 4반"]);
  await assertNoSidewaysScroll(page, "#pick");
  await page.keyboard.type("4반 박");
  assert.deepEqual(await candidates(page), ["1 박지훈 · 4반"]);
  await page.fill("#pick-search", "jose");
  assert.deepEqual(await candidates(page), ["2 José · 4반"]);
  await page.fill("#pick-search", "최");
  await sees(page, "#no-candidate", "그런 학생이 없습니다");
  await page.fill("#pick-search", "");
  await pick(page, "2 김민수 · 3반");
  await sees(page, "#question", /민수2 → 2 김민수 \(3반\).*민수2: 출석 1일, 게임 1판.*2 김민수 \(3반\): 출석 0일, 게임 0판/);
  await page.dispatchEvent("#confirm", "click", { detail: 2 });
  await page.keyboard.press("Enter");
  await page.locator("#question").waitFor({ state: "hidden" });
  assert.equal((await server.api("players?search=민수2")).matching, 1, "a double click or a hasty Enter merges nobody");
  await pick(page, "2 김민수 · 3반");
  await answer(page);
  await sees(page, "#players li", /^김민수.*2 · 1승$/);

  await page.locator("#players button", { hasText: "김민수" }).click();
  await sees(page, "#merged-rows", "민수2 · 출석 1일, 게임 1판");
  await assertNoSidewaysScroll(page, "#student");
  await button(page, "다시 나누기").click();
  await answer(page);
  await page.locator("#merged").waitFor({ state: "hidden" });
  await sees(page, "#earned", "게임 0판");
  await sees(page, "#players li", /^민수2.*1승$/);
});

test("a former student is merged or erased, and a section's label is mended", async (t) => {
  const { server, page } = await teach(t, { expected: /status of 409/ });
  const { students } = await server.api("sections", { label: "3번", list: "1 김민소\n2 이서연" });
  (await server.player(`resume ${students[0].code}`, "1", "713")).leave();
  await server.api("sections", { label: "3번", list: "7 김민수" });
  await server.api("sections", { label: "4반", list: "1 박지훈" });
  await pressFor(page, "3번", "반 이름 바꾸기");
  await page.keyboard.type("4반\n");
  await sees(page, "#question .error", "이미 있습니다");
  await answer(page, "3반");

  const press = (student, name) => button(page.getByRole("group", { name: student }), name).click();
  await pressFor(page, "3반", "빠진 학생");
  await sees(page, "#former li", "1 김민소 · 출석 0일, 게임 1판, 시험 0번");
  await press("1 김민소", "이 사람은…");
  await pick(page, "7 김민수 · 3반");
  await answer(page);
  await sees(page, "#former-rows", /^2 이서연[^김]*$/);
  await press("2 이서연", "삭제");
  await sees(page, "#question", /되돌릴 수 없습니다.*사본.*함께 지웁니다/);
  await answer(page);
  await page.locator("#former").waitFor({ state: "hidden" });
  await button(page, "빠진 학생").waitFor({ state: "hidden" });

  const resume = async ({ code }) => JSON.parse(await (await server.player("json")).send(`resume ${code}`));
  assert.equal((await resume(students[0])).name, "김민수");
  assert.equal((await resume(students[1])).error, "unknown_code");
});

test("a listed student's new name lasts, until the list's is restored", async (t) => {
  const { server, page } = await teach(t);
  const { section, students } = await server.api("sections", { label: "3반", list: "1 김민수" });
  await server.api("new-class", { section });
  const player = await server.player(`resume ${students[0].code}`);
  await sees(page, "#players", "김민수시작 전");
  await tile(page, "김민수").click();
  await button(page, "이름 바꾸기").click();
  await sees(page, "#question-text", /다음 수업에서도 계속.*성적표의 이름은 그대로입니다: 김민수/);
  await answer(page, "1번");
  await closeAll(page);
  player.leave();

  await server.api("new-class", { section });
  await sees(page, "#players", "1번안 옴");
  await tile(page, "1번").click();
  await button(page, "이름 바꾸기").click();
  await button(page, "명단의 이름으로 되돌리기").click();
  await lists(page, "김민수");
});

test("listing someone who already plays under that name offers the merge", async (t) => {
  const { server, page, player } = await teach(t);
  await player.send("713");
  await pasteList(page, "3반", "1 까치\n2 고래");
  await sees(page, "#list-doubles", /1명.*까치 \(출석 1일, 게임 1판/);
  await page.click("#save-list");
  await sees(page, "#double-rows", /까치 → 명단의 1 까치.*게임 1판/);
  await button(page, "합치기").click();
  await sees(page, "#double-rows", "합쳤습니다");
  await page.keyboard.press("Enter");
  await sees(page, "#question-title", "2명의 코드 쪽지");
  const { students } = await server.api("sections/1");
  assert.deepEqual(students.map(({ earned }) => earned.games), [1, 0]);
});
