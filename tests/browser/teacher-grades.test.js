// What a teacher takes away from a section: the grade sheet, with its deadline, and the slips.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, FAR_HOST, newProfile, sees } from "./support/browser.js";
import { startServer } from "./support/server.js";
import {
  closeAll,
  csvRows,
  fileFrom,
  openTeacher,
  pressFor,
  readSlips,
  teach,
} from "./support/teacher-page.js";
import { workbookRows } from "./support/workbook.js";

const SECTION = { label: "3반", list: "20301 김민수\n0071 이서연" };

test("the workbook has the page's language, its deadline, and a column for each day", async (t) => {
  const { server, page } = await teach(t);
  const { section, students } = await server.api("sections", SECTION);
  await server.api("new-class", { section });
  await server.player(`resume ${students[0].code}`);
  await pressFor(page, "3반", "성적");
  await page.fill("#until-day", "2026-03-09");
  assert.ok(await page.isHidden("#workbook-held"));
  const { bytes } = await fileFrom(page, "엑셀로 내려받기");
  assert.deepEqual(workbookRows(bytes), [
    ["반", "학번", "이름", "출석", "응시", "추측 합계", "한 판 최다", "시험 본 때", "마감", "시작", "기간 내 출석"],
    ["3반", 20301, "김민수", 1, 0, "", "", "", "2026-03-09 23:59:59", "없음", 0],
    ["3반", "0071", "이서연", 0, 0, "", "", "", "2026-03-09 23:59:59", "없음", 0],
  ]);
  const { days } = await server.api(`grades?section=${section}`);
  assert.deepEqual(workbookRows(bytes, 2), [
    ["반", "학번", "이름", ...days],
    ["3반", 20301, "김민수", 1],
    ["3반", "0071", "이서연", 0],
  ]);

  await closeAll(page);
  await page.click("#language");
  await pressFor(page, "3반", "Grades");
  await page.fill("#until-day", "");
  const [headings, first] = workbookRows((await fileFrom(page, "Download for Excel")).bytes);
  assert.deepEqual([headings[1], headings[8], first[8]], ["Student ID", "Deadline", "none"]);
});

test("a half-typed deadline gives no grades and no file", async (t) => {
  const { server, page } = await teach(t);
  await server.api("sections", SECTION);
  page.on("download", () => assert.fail("a sheet with the wrong deadline"));
  await pressFor(page, "3반", "성적");
  await sees(page, "#grade-summary", "마감 없음");
  const isRefused = async () => {
    await sees(page, "#grades .error", "덜 적었습니다");
    await button(page, "엑셀로 내려받기").click();
    await sees(page, "#grades .error", "덜 적었습니다");
    assert.equal(await page.locator("#grade-table tr, #grade-note:not(:empty)").count(), 0);
  };
  await page.locator("#until-day").pressSequentially("03");
  await isRefused();
  await page.fill("#until-day", "0026-03-09");
  await isRefused();
  await page.fill("#until-day", "2026-03-09");
  await sees(page, "#grade-summary", "2026-03-09까지");
  await page.locator("#until-time").pressSequentially("09");
  await isRefused();
  await page.fill("#until-time", "09:30");
  await sees(page, "#grade-summary", "2026-03-09 09:30까지");
});

test("over plain http the CSV comes first, and no file is said to be saved", async (t) => {
  const server = await startServer(t);
  await server.api("sections", SECTION);
  const profile = await newProfile({ expected: /insecure connection/ });
  const page = await openTeacher(profile, { ...server, url: `http://${FAR_HOST}:${server.webPort}` });
  await pressFor(page, "3반", "성적");
  await sees(page, "#workbook-held", "CSV는 바로 저장");
  assert.equal(await page.textContent("#grades .primary"), "CSV로 내려받기");
  const rows = csvRows((await fileFrom(page, "CSV로 내려받기")).bytes);
  assert.deepEqual(rows.map(({ name }) => name), ["김민수", "이서연"]);
  await button(page, "엑셀로 내려받기").click();
  await sees(page, "#grade-note", /\.xlsx: 브라우저의 다운로드 목록을 확인/);
});

test("a slip has the telnet address and port", async (t) => {
  const { server, page } = await teach(t);
  await server.api("sections", SECTION);
  await pressFor(page, "3반", "코드 쪽지");
  assert.equal((await readSlips(page))[0].telnet, `telnet 127.0.0.1 ${server.port}`);
});

test("namesakes on a list of names are told apart on their slips", async (t) => {
  const { server, page } = await teach(t);
  await server.api("sections", { label: "3반", list: "김민수\n김민수\n이서연" });
  await pressFor(page, "3반", "코드 쪽지");
  const slips = await readSlips(page);
  assert.deepEqual(slips.map(({ name }) => name), ["김민수", "김민수 2", "이서연"]);
  const reply = await (await server.player("json")).send(`resume ${slips[1].code}`);
  assert.equal(JSON.parse(reply).name, "김민수 2");
});
