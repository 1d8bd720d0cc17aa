// Mending who is who on the teacher's page. term.test.js follows a merge to the grade sheet.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNoSidewaysScroll, button, PHONE, sees } from "./support/browser.js";
import { answer, pressFor, teach, tile } from "./support/teacher-page.js";

const candidates = (page) => page.locator("#candidates button:visible").allTextContents();

test("a double's student is offered first, can be searched for, and takes a confirmation", async (t) => {
  const { server, page } = await teach(t, { ...PHONE, expected: /status of 400/ });
  await server.api("sections", { label: "3반", list: "1 이서연\n2 김민수" });
  await server.api("sections", { label: "4반", list: "1 박지훈" });
  await server.player("name 민수2", "1", "713");
  await tile(page, "민수2").click();
  await button(page, "이름 바꾸기").click();
  await sees(page, "#question-text", "명단과 성적표의 이름은 그대로");
  await page.keyboard.type("김민수\n");
  await sees(page, "#question .error", "‘이 사람은…’으로 합치세요");
  await page.click("#cancel");

  await button(page, "이 사람은…").click();
  await sees(page, "#candidates", "4반");
  assert.deepEqual(await candidates(page), ["2 김민수 · 3반", "1 이서연 · 3반", "1 박지훈 · 4반"]);
  await assertNoSidewaysScroll(page, "#merge");
  await page.keyboard.type("4반 박");
  assert.deepEqual(await candidates(page), ["1 박지훈 · 4반"]);
  await page.fill("#merge-search", "최");
  await sees(page, "#no-candidate", "그런 학생이 없습니다");
  await page.fill("#merge-search", "");
  await button(page, "2 김민수 · 3반").click();
  await sees(page, "#question", /민수2 → 2 김민수 \(3반\).*이 수업의 기록: 1승/);
  await page.dispatchEvent("#confirm", "click", { detail: 2 });
  await page.keyboard.press("Enter");
  await page.locator("#question").waitFor({ state: "hidden" });
  assert.equal((await server.api("players?search=민수2")).matching, 1, "a double click or a hasty Enter merges nobody");
  await button(page, "2 김민수 · 3반").click();
  await answer(page);
  await sees(page, "#players li", /^김민수.*2 · 1승$/);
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
  await button(page, "7 김민수 · 3반").click();
  await answer(page);
  await sees(page, "#former-rows", /^2 이서연[^김]*$/);
  await press("2 이서연", "지우기");
  await sees(page, "#question", /되돌릴 수 없습니다.*사본.*함께 지웁니다/);
  await answer(page);
  await page.locator("#former").waitFor({ state: "hidden" });
  await button(page, "빠진 학생").waitFor({ state: "hidden" });

  const resume = async ({ code }) => JSON.parse(await (await server.player("json")).send(`resume ${code}`));
  assert.equal((await resume(students[0])).name, "김민수");
  assert.equal((await resume(students[1])).error, "unknown_code");
});
