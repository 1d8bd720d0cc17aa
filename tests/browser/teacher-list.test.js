// Pasting a list on the teacher's page: its table, its questions, and saving it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNoSidewaysScroll, button, PHONE, sees } from "./support/browser.js";
import { answer, answerLine, cells, LAPTOP, pasteList, pressFor, teach, whoMenu } from "./support/teacher-page.js";

const LIST = "학번\t이름\n0315\t김민수\n0316\t<b>Ada</b>";
const REFUSED = { expected: /status of 400/ };

/** Saves, and gives the section's students as "number name player". */
async function save(page, server, section = 1) {
  await page.click("#save-list");
  await page.locator("#list").waitFor({ state: "hidden" });
  const { students } = await server.api(`sections/${section}`);
  return students.map(({ number, name, player }) => `${number} ${name} ${player}`);
}

function tick(page, line) {
  return page.locator("#list-table").getByLabel(String(line), { exact: true });
}

/** What each row's menu says. */
function whoEachIs(page) {
  return page.locator(".who select").evaluateAll((all) => all.map((it) => it.selectedOptions[0].text.split(" · ")[0]));
}

function role(page, column) {
  return page.getByLabel(`${column}번째 열`);
}

test("a list is saved only as it was previewed, and a refusal shows its line", async (t) => {
  const { server, page } = await teach(t, { ...PHONE, ...REFUSED });
  await pasteList(page, "3반", `${LIST}\n\n315\t이서연`);
  await sees(page, "#list .error", /5번째 줄.*315/);
  await sees(page, "#list-table .fault", "이서연");
  const selected = (it) => it.value.slice(it.selectionStart, it.selectionEnd);
  assert.equal(await page.locator("#list-text").evaluate(selected), "315\t이서연");
  assert.ok(await page.isDisabled("#save-list"));

  await page.fill("#list-text", LIST);
  await page.dblclick("#preview-list");
  assert.deepEqual(await cells(page, "#list-table"), [
    ["1", "뺌", "", "학번", "이름"],
    ["2", "0315 김민수", "새 학생", "0315", "김민수"],
    ["3", "0316 <b>Ada</b>", "새 학생", "0316", "<b>Ada</b>"],
  ]);
  await assertNoSidewaysScroll(page, "#list");
  assert.deepEqual((await server.api("sections")).sections, []);
  await page.fill("#list-label", "4반");
  assert.ok(await page.isHidden("#save-list"));
  await page.click("#preview-list");
  await page.click("#save-list");
  await sees(page, "#section-rows", "4반 · 2명");
  const [{ code }] = (await server.api("sections/1/slips")).students;
  assert.ok(!(await page.content()).includes(code), "no code before the teacher agrees");
});

test("roles and ticks mend a guess, and outlast a change to the text", async (t) => {
  const { server, page } = await teach(t, REFUSED);
  const rows = ["2,3,1,Reed,Mina,F", "2,4,1,Cole,Theo,M", "2,4,2,Ng,Al,M"];
  await pasteList(page, "A", ["Art class", ...rows].join("\n"));
  await sees(page, "#list .error", "1번째 열이 무엇인지");
  const roles = { 2: "학년·반", 3: "학번", 4: "성", 5: "성을 뺀 이름" };
  for (const [column, label] of Object.entries(roles)) await role(page, column).selectOption({ label });
  await page.click("#ignore-rest");
  await sees(page, "#left-out", /1개.*Art class/);
  await tick(page, 3).uncheck();
  await sees(page, "#left-out", /2개.*Cole Theo/);
  assert.ok(await tick(page, 3).evaluate((it) => it === document.activeElement));

  await page.fill("#list-text", ["Art class", "2,3,2,Lee,Sam,M", ...rows].join("\n"));
  await page.click("#preview-list");
  assert.deepEqual(await save(page, server), ["3-2 Sam Lee 2", "3-1 Mina Reed 3", "4-2 Al Ng 4"]);
});

test("a student who is taken for a title can be ticked, and stays so in an update", async (t) => {
  const { server, page } = await teach(t);
  await pasteList(page, "A", "Al Ng\nEmma List");
  await tick(page, 2).check();
  const saved = await save(page, server);
  assert.deepEqual(saved, ["null Al Ng 2", "null Emma List 3"]);
  await page.click("#cancel");
  await pressFor(page, "A", "명단 고치기");
  await page.click("#preview-list");
  assert.deepEqual(await save(page, server), saved);
});

test("Esc keeps a pasted list, and Cancel or the lock drops it", async (t) => {
  const { page } = await teach(t);
  await pasteList(page, "3반", LIST);
  await tick(page, 2).waitFor();
  for (let press = 0; press < 3; press++) await page.keyboard.press("Escape");
  await sees(page, "#list-kept", "취소를 누르세요");
  assert.equal(await page.inputValue("#list-text"), LIST);
  await page.click("#list .close");
  await page.click("#paste-list");
  assert.equal(await page.inputValue("#list-text"), "");
  await page.keyboard.press("Escape");
  await page.locator("#list").waitFor({ state: "hidden" });

  await pasteList(page, "3반", LIST);
  await tick(page, 2).waitFor();
  await page.locator("#lock").dispatchEvent("click");
  await page.locator("#list-table tr").first().waitFor({ state: "detached" });
  assert.doesNotMatch(await page.content(), /0315\D{0,20}김민수/);
});

test("a line that partly agrees is a question, and whoever leaves is named", async (t) => {
  const { server, page } = await teach(t, REFUSED);
  const { students } = await server.api("sections", { label: "3반", list: LIST });
  await server.api("sections", { label: "4반", list: "0401 이서연" });
  await server.player(`resume ${students[0].code}`, "1", "713");
  await pressFor(page, "3반", "명단 고치기");
  await page.locator("#list").waitFor();
  assert.equal(await page.inputValue("#list-text"), `${LIST}\n`);
  await page.fill("#list-text", "0315 김민서\n0401 이서연\n0336 김민수");
  await page.click("#preview-list");
  await sees(page, "#list-summary", "골라야 할 줄 3개");
  assert.deepEqual(await whoEachIs(page), Array(3).fill("누구인지 고르세요"));
  assert.match(await page.textContent("#leaving"), /1명.*0316 <b>Ada<\/b> \(출석 0일/);

  await answerLine(page, 1, /0315 김민수.*게임 1판/);
  await answerLine(page, 2, /0401 이서연.*4반에서 코드, 성적과 함께/);
  await sees(page, "#list-summary", "골라야 할 줄 1개");
  assert.ok(await page.isDisabled("#save-list"));
  await answerLine(page, 3, "김민수");
  await sees(page, "#list .error", "1번째 줄과 3번째 줄이 같은 학생");
  assert.ok(await page.isDisabled("#save-list"));
  await answerLine(page, 3, "새 학생");
  assert.deepEqual(await save(page, server), ["0315 김민서 2", "0401 이서연 4", "0336 김민수 6"]);
});

test("one button matches a renumbered roll, and leaves namesakes and typos open", async (t) => {
  const { server, page } = await teach(t);
  await server.api("sections", { label: "A", list: "1 가은\n2 나래\n3 민수\n4 민수\n9 하늘" });
  await pasteList(page, "A", "1 가람\n2 가은\n3 나래\n4 민수\n5 민수\n9 하눌");
  await page.click("#all-new");
  await sees(page, "#leaving", "5명");
  await page.click("#match-names");
  await sees(page, "#list-summary", "골라야 할 줄 3개");
  await answerLine(page, 4, "3 민수");
  await answerLine(page, 5, "4 민수");
  await answerLine(page, 6, "하늘");
  const wanted = ["1 가람 7", "2 가은 2", "3 나래 3", "4 민수 4", "5 민수 5", "9 하눌 6"];
  assert.deepEqual(await save(page, server), wanted);
});

test("one button makes next year's list all new, even a line that agrees", async (t) => {
  const { server, page } = await teach(t);
  await server.api("sections", { label: "A", list: "1 가은\n2 나래" });
  await pasteList(page, "A", "1 가은\n2 다솜");
  await page.click("#all-new");
  await sees(page, "#leaving", /2명.*가은.*나래/);
  await button(page, "답 지우기").click();
  await sees(page, "#list-summary", "새 학생 0명 · 누구인지 골라야 할 줄 1개");
  await page.click("#all-new");
  assert.deepEqual(await save(page, server), ["1 가은 4", "2 다솜 5"]);
});

test("Name and Number belong to one column, and a typo in the first line keeps them", async (t) => {
  const { server, page } = await teach(t, REFUSED);
  await pasteList(page, "A", "번호\t이름\t수험표\t별멍\n1\t김민수\t77001\t까치\n2\t이서연\t77002\t고래");
  await role(page, 3).selectOption({ label: "학번" });
  await role(page, 4).selectOption({ label: "이름" });
  await sees(page, "#list-table .result", /^77001 까치$/);
  assert.deepEqual([await role(page, 1).inputValue(), await role(page, 2).inputValue()], ["ignored", "ignored"]);
  await page.fill("#list-text", (await page.inputValue("#list-text")).replace("별멍", "별명"));
  await page.click("#preview-list");
  assert.deepEqual(await save(page, server), ["77001 까치 2", "77002 고래 3"]);
});

test("rows that raise no question can be overruled, and the save undone", async (t) => {
  const { server, page } = await teach(t);
  const list = "1 가은\n2 나래\n3 다솜";
  await server.api("sections", { label: "A", list });
  await pasteList(page, "A", list);
  await whoMenu(page, 3).waitFor();
  assert.deepEqual(await whoEachIs(page), ["1 가은", "2 나래", "3 다솜"]);
  await answerLine(page, 1, "2 나래");
  await sees(page, "#list .error", "1번째 줄과 2번째 줄이 같은 학생");
  await answerLine(page, 2, "1 가은");
  // A menu that the mouse opens has every choice, the next of which is a new student.
  await whoMenu(page, 3).click();
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await sees(page, "#leaving", "3 다솜");

  // The answers stay with their rows when a line is added above them.
  await page.fill("#list-text", `9 하늘\n${list}`);
  await page.click("#preview-list");
  assert.deepEqual(await save(page, server), ["9 하늘 5", "1 가은 3", "2 나래 2", "3 다솜 6"]);
  await page.click("#cancel");
  await pressFor(page, "A", "명단 되돌리기");
  await answer(page);
  await sees(page, "#section-rows", "A · 3명");
  const { students } = await server.api("sections/1");
  assert.deepEqual(students.map(({ name, player }) => `${name} ${player}`), ["가은 2", "나래 3", "다솜 4"]);
});

test("matching by name takes nobody from another section", async (t) => {
  const { server, page } = await teach(t);
  await server.api("sections", { label: "A", list: "1 가은\n2 나래" });
  await server.api("sections", { label: "B", list: "7 다솜\n8 가은" });
  await server.api("sections", { label: "B", list: "7 다솜\n8 가은\n9 나래", answers: { 3: 3 } });
  await pasteList(page, "A", "3 가은\n4 나래\n5 다솜");
  await page.click("#match-names");
  await sees(page, "#list-summary", "골라야 할 줄 2개");
  assert.deepEqual(await whoEachIs(page), ["1 가은", "누구인지 고르세요", "누구인지 고르세요"]);
});

test("a preview that is out of date is previewed again, and not saved", async (t) => {
  const { server, page } = await teach(t, { expected: /status of 409/ });
  await server.api("sections", { label: "A", list: "1 가은" });
  await pasteList(page, "A", "1 가은\n2 나래");
  await whoMenu(page, 2).waitFor();
  await server.api("sections", { label: "A", list: "1 가은\n3 다솜" });
  await page.click("#save-list");
  await sees(page, "#list .error", "그사이 명단이나 기록이 바뀌어");
  await sees(page, "#leaving", "3 다솜");
  assert.equal((await server.api("sections/1")).students[1].name, "다솜");
  assert.deepEqual(await save(page, server), ["1 가은 2", "2 나래 4"]);
});

test("a small laptop has room for the table, and a button finds each question", async (t) => {
  const { server, page } = await teach(t, { viewport: { width: 1280, height: 620 } });
  const roll = Array.from({ length: 30 }, (_, n) => `${20301 + n}\t김${String.fromCharCode(0xac00 + n)}수`);
  await server.api("sections", { label: "A", list: roll.join("\n") });
  const update = roll.slice(1).with(19, "20321\t박지훈").with(27, "20329\t까치");
  await pasteList(page, "A", ["학번\t이름", ...update].join("\n"));
  await sees(page, "#list-summary", "골라야 할 줄 2개");
  for (const selector of ["#list", "#understood", "#list-table"]) await assertNoSidewaysScroll(page, selector);
  const [table, saveButton] = [await page.locator("#list-table").boundingBox(), await page.locator("#save-list").boundingBox()];
  assert.ok(table.height > 250 && table.y + table.height < saveButton.y, JSON.stringify(table));
  assert.ok(saveButton.y + saveButton.height < 620);
  for (const line of ["21", "29", "21"]) {
    await button(page, "다음 질문으로").click();
    assert.equal(await page.getAttribute(":focus", "data-line"), line);
  }
  await page.keyboard.press("ArrowDown");
  await sees(page, "#list-summary", "골라야 할 줄 1개");
  assert.equal(await page.getAttribute(":focus", "data-line"), "21");
});

test("a roll of 2,000 is renumbered", async (t) => {
  const { server, page } = await teach(t, LAPTOP);
  page.setDefaultTimeout(60_000);
  const name = (n) => `김${String.fromCharCode(0xac00 + n)}수`;
  const roll = (first) => Array.from({ length: 2000 }, (_, n) => `${first + n}\t${name(n)}`).join("\n");
  const { students } = await server.api("sections", { label: "A", list: roll(20_001) });
  await page.click("#open-sections");
  await page.click("#paste-list");
  await page.fill("#list-label", "A");
  // Playwright's own fill types the lines one by one.
  await page.locator("#list-text").evaluate((field, text) => (field.value = text), roll(20_002));
  await page.click("#preview-list");
  await sees(page, "#list-summary", "골라야 할 줄 2,000개");
  await answerLine(page, 2000, `22000 ${name(1999)}`);
  await sees(page, "#list-summary", "골라야 할 줄 1,999개");
  await page.click("#match-names");
  const wanted = students.map(({ name, player }, n) => `${20_002 + n} ${name} ${player}`);
  assert.deepEqual(await save(page, server), wanted);
});
