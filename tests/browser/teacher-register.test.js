// A section's register on the teacher's page. term-mistakes.test.js follows it to the sheets.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNoSidewaysScroll, button, newProfile, PHONE, sees } from "./support/browser.js";
import { startServer } from "./support/server.js";
import { LAPTOP, markOf, openDay, openTeacher, pressFor, saveHours } from "./support/teacher-page.js";

const HOURS = { from: "09:00", to: "09:50" };

/** The open register of a section whose two days, which are yet to come, nobody has attended. */
async function openRegister(t, options = LAPTOP) {
  const server = await startServer(t);
  await server.api("sections", { label: "3반", list: "1 김민수\n2 <b>José</b>\n3 이서연" });
  for (const day of ["2099-03-02", "2099-03-09"]) await server.api(`sections/1/register/${day}`, HOURS);
  const page = await openTeacher(await newProfile(options), server);
  await pressFor(page, "3반", "출석부");
  await markOf(page, "1 김민수", "3월 2일", "결석");
  return { server, page };
}

test("a click overrules a cell and shows it, and another takes that back", async (t) => {
  const { server, page } = await openRegister(t, PHONE);
  const saved = async () => {
    const [{ marks, by_hand }] = (await server.api("sections/1/register")).students;
    return [marks[1], by_hand[1]];
  };
  await (await markOf(page, "1 김민수", "3월 9일", "결석")).dblclick();
  const overruled = await markOf(page, "1 김민수", "3월 9일", "출석 (직접 고침)");
  assert.deepEqual(await saved(), ["present", true]);
  await sees(page, "#register-grid tbody .count", "1");
  await overruled.click();
  await markOf(page, "1 김민수", "3월 9일", "결석");
  assert.deepEqual(await saved(), ["absent", false]);
  await button(page, "결석으로").click();
  await markOf(page, "1 김민수", "3월 9일", "결석 (직접 고침)");
  await button(page, "되돌리기").click();
  await markOf(page, "1 김민수", "3월 9일", "결석");
  await assertNoSidewaysScroll(page, "#register");

  await page.fill("#register-search", "jose");
  assert.deepEqual(await page.locator("#register-grid tbody th button").allTextContents(), ["2 <b>José</b>"]);
  await page.locator("#lock").dispatchEvent("click");
  await page.locator("#register-grid tr").first().waitFor({ state: "detached" });
  assert.doesNotMatch(await page.textContent("#register"), /김민수|José/);
});

test("a mark that was not saved is not shown", async (t) => {
  const { server, page } = await openRegister(t, { ...LAPTOP, expected: /net::ERR_/ });
  await server.stop();
  await (await markOf(page, "1 김민수", "3월 9일", "결석")).click();
  await sees(page, "#register .error", "응답하지 않습니다");
  await markOf(page, "1 김민수", "3월 9일", "결석");
});

test("the keyboard alone marks a column, opens a day and a student, and leaves the grid", async (t) => {
  const { page } = await openRegister(t);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("Tab", "Space", "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  await markOf(page, "1 김민수", "3월 9일", "출석 (직접 고침)");
  await markOf(page, "3 이서연", "3월 9일", "출석 (직접 고침)");
  await press("Home", "Enter");
  await sees(page, "#student-name", "이서연");
  await press("Escape", "ArrowRight", "PageUp", "Enter");
  await sees(page, "#day-title", "3월 2일");
  await press("Escape", "ArrowDown", "Tab", "Enter");
  await markOf(page, "1 김민수", "3월 2일", "출석 (직접 고침)");
});

test("a day is added, changed, removed and restored", async (t) => {
  const { server, page } = await openRegister(t, { ...LAPTOP, expected: /status of 400/ });
  await button(page, "날짜 추가").click();
  await page.fill("#day-date", "2099-03-09");
  await sees(page, "#day-hours", "이미 있는 날입니다(09:00~09:50)");
  await page.fill("#day-date", "2099-03-04");
  await page.fill("#day-to", "08:00");
  await page.click("#save-day");
  await page.locator("#day .error:not(:empty)").waitFor();
  await saveHours(page, "13:00", "13:50");
  await (await markOf(page, "3 이서연", "3월 4일", "결석")).click();
  await openDay(page, "3월 4일");
  await saveHours(page, "13:00", "14:10");

  await openDay(page, "3월 4일");
  await button(page, "수업 없던 날로").click();
  await button(page, "3월 4일 (수) 되살리기").click();
  await sees(page, "#day-title", "날짜 추가");
  await saveHours(page, "13:00", "14:10");
  await markOf(page, "3 이서연", "3월 4일", "출석 (직접 고침)");
  const { days, hours, removed_days } = await server.api("sections/1/register");
  assert.deepEqual([days[1], hours[1].spans, removed_days], ["2099-03-04", [{ from: "13:00", to: "14:10" }], []]);
});

test("gatherings are fetched at the start, after a decision and once a minute", async (t) => {
  const server = await startServer(t);
  const profile = await newProfile();
  let fetches = 0;
  profile.on("request", (request) => (fetches += Number(request.url().endsWith("/api/gatherings"))));
  const page = await openTeacher(profile, server);
  for (let refresh = 0; refresh < 2; refresh++) await page.waitForResponse("**/api/players?*");
  assert.equal(fetches, 1);
  await Promise.all([page.waitForResponse("**/api/gatherings"), page.clock.setSystemTime(Date.now() + 61_000)]);
  await button(page, "설정").click();
  await Promise.all([page.waitForResponse("**/api/gatherings"), page.getByRole("checkbox", { name: "코치" }).click()]);
  assert.equal(fetches, 3);
});

test("a register of 2,000 students and 100 days is shown a page at a time", async (t) => {
  const server = await startServer(t);
  const list = Array.from({ length: 2000 }, (_, n) => `${20_001 + n}\t김${String.fromCharCode(0xac00 + n)}수`);
  await server.api("sections", { label: "A", list: list.join("\n") });
  for (let day = 1; day <= 100; day++) {
    await server.api(`sections/1/register/${new Date(Date.UTC(2099, 0, day)).toISOString().slice(0, 10)}`, HOURS);
  }
  const page = await openTeacher(await newProfile(LAPTOP), server);
  page.setDefaultTimeout(60_000);
  await pressFor(page, "A", "출석부");
  await sees(page, "#register-pages", "2,000명 중 1~50");
  await page.click("#next-page");
  await sees(page, "#register-pages", "51~100");
  assert.equal(await page.locator("#register-grid tbody td").count(), 50 * 100);
  await page.fill("#register-search", "22000");
  const last = list.at(-1).replace("\t", " ");
  await (await markOf(page, last, "4월 10일", "결석")).click();
  await markOf(page, last, "4월 10일", "출석 (직접 고침)");
});
