// Signing in to the teacher's page, and when it locks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, newProfile, open, sees } from "./support/browser.js";
import { startServer } from "./support/server.js";
import { signIn, teach } from "./support/teacher-page.js";

const HOUR = 3_600_000;

test("only the right token opens the page, and only for this tab", async (t) => {
  const profile = await newProfile({ expected: /status of 401/ });
  const server = await startServer(t);
  await server.player("name 까치");
  const page = await open(profile, `${server.url}/teacher`);
  await sees(page, "#token-help", "PLAYLINE_TEACHER_TOKEN");
  assert.equal(await page.locator("[type=password]").count(), 0, "browsers would offer to save it");
  const masking = await page
    .locator("#token")
    .evaluate((it) => getComputedStyle(it).webkitTextSecurity);
  assert.equal(masking, "disc");
  for (const wrong of ["not-the-right-token", "한글로 친 토큰"]) {
    await page.reload();
    await signIn(page, wrong);
    await sees(page, "#sign-in .error", "토큰이 맞지 않습니다");
  }
  await signIn(page, server.token);
  await sees(page, "#players", "까치");
  await page.reload();
  await sees(page, "#players", "까치");
  assert.equal(await page.evaluate(() => localStorage.length), 0);
  await button(page, "잠그기").click();
  assert.doesNotMatch(await page.content(), /까치/);
  assert.equal(await page.evaluate(() => sessionStorage.length), 0);
});

test("a sign-in link that is no good leaves the address bar, and says the other ways in", async (t) => {
  const profile = await newProfile({ expected: /status of 401/ });
  const server = await startServer(t);
  const page = await open(profile, `${server.url}/teacher#pass=used`);
  await sees(page, "#sign-in", /Enter[^]*한 번만/);
  assert.equal(page.url(), `${server.url}/teacher`);
});

test("two hours without a touch lock the page, whether it stays open or is restored", async (t) => {
  const { server, page } = await teach(t);
  const start = Date.now();
  const skipTo = (hours) => page.clock.setSystemTime(start + hours * HOUR);
  await skipTo(1.5);
  await page.keyboard.press("Shift");
  await skipTo(3);
  await page.reload();
  await sees(page, "#players", "까치");
  await skipTo(4);
  await page.keyboard.press("Shift");
  await sees(page, "#sign-in .error", "2시간");
  assert.doesNotMatch(await page.content(), /까치/);

  await signIn(page, server.token);
  await sees(page, "#players", "까치");
  await page.goto(`${server.url}/board`);
  await skipTo(7);
  await page.goto(`${server.url}/teacher`);
  await sees(page, "#sign-in .error", "2시간");
  assert.equal(await page.evaluate(() => sessionStorage.getItem("playline.token")), null);
});
