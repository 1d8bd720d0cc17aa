// A stored code is shown only while the server confirms that its class is still running.

import assert from "node:assert/strict";
import { test } from "node:test";
import { newProfile, sees } from "./support/browser.js";
import {
  assertShowsNoCode,
  CODE,
  FAILED_SOCKET,
  join,
  reload,
  startPlaying,
  storedCode,
  takeName,
  tap,
} from "./support/play-page.js";
import { startServer } from "./support/server.js";

const ASK_THE_TEACHER = "선생님이 새로 줍니다";

async function openMyCode(page) {
  await page.click("#name");
  await page.getByText("내 코드 보기").click();
}

test("the next class at a browser can go on as its player, but cannot see their code", async (t) => {
  const { page, server } = await startPlaying(t, { name: "까치" });
  await tap(page, "까치", "나가기");
  await server.api("new-class", {});
  await tap(page, "로그아웃");
  await sees(page, "#question", ASK_THE_TEACHER);
  await assertShowsNoCode(page);
  await tap(page, "취소", "다시 접속", "네, 저예요");
  await openMyCode(page);
  await sees(page, "#my-code", ASK_THE_TEACHER);
  await assertShowsNoCode(page);
});

test("cutting the network does not bring out the last student's code", async (t) => {
  const { page, server } = await startPlaying(t, { name: "까치", expected: FAILED_SOCKET });
  await sees(page, "#reminder", CODE);
  await server.api("new-class", {});
  await sees(page, "#who", "까치 님인가요?");
  await page.route("**/api/holder", (route) => route.abort());
  await tap(page, "아니요, 다른 사람이에요");
  await sees(page, "#question", ASK_THE_TEACHER);
  await assertShowsNoCode(page);
});

const ENDINGS = {
  "the class ends": (server) => server.api("class/end", {}),
  "the next class starts": (server) => server.api("new-class", {}),
  "the server is out of reach": (server) => server.stop(),
};

for (const [ending, end] of Object.entries(ENDINGS)) {
  test(`an open sign-out question loses the code when ${ending}`, async (t) => {
    const { page, server } = await startPlaying(t, { name: "까치", expected: FAILED_SOCKET });
    await tap(page, "까치", "나가기", "로그아웃");
    await sees(page, "#question output", await storedCode(page));
    await end(server);
    await sees(page, "#question", ASK_THE_TEACHER);
    await assertShowsNoCode(page);
  });

  test(`the strip and the name dialog lose the code when ${ending}`, async (t) => {
    const { page, server } = await startPlaying(t, { name: "까치", expected: FAILED_SOCKET });
    await openMyCode(page);
    for (const place of ["#reminder", "#my-code"]) await sees(page, place, await storedCode(page));
    await end(server);
    await page.locator("#reminder").waitFor({ state: "hidden" });
    await assertShowsNoCode(page);
  });
}

test("the strip does not come back for whoever says in the next class that it is them", async (t) => {
  const { page, server } = await startPlaying(t, { name: "까치" });
  await sees(page, "#reminder", CODE);
  await server.api("new-class", {});
  await tap(page, "네, 저예요");
  assert.ok(await page.isHidden("#reminder"));
  await assertShowsNoCode(page);
});

test("a name that is taken after the class's end shows its code once, for a few minutes", async (t) => {
  const server = await startServer(t);
  await server.api("class/end", {});
  const profile = await newProfile();
  await profile.clock.install();
  const page = await join(profile, server.url);
  await takeName(page, "까치");
  await sees(page, "#reminder", new RegExp(`지금만 보이니.*${await storedCode(page)}`));
  await page.clock.fastForward("05:00");
  await page.locator("#reminder").waitFor({ state: "hidden" });
  await assertShowsNoCode(page);

  await tap(page, "까치", "내가 아니에요", "새로 시작");
  await takeName(page, "곰");
  await sees(page, "#reminder", await storedCode(page));
  await reload(page);
  await openMyCode(page);
  await sees(page, "#my-code", ASK_THE_TEACHER);
  await assertShowsNoCode(page);
});

test("a code that the server does not know is not shown, since it may work again", async (t) => {
  const { page } = await startPlaying(t);
  await page.evaluate(() => localStorage.setItem("playline.code", "AAAAA-AAAAA"));
  await reload(page);
  await tap(page, "이름 정하기", "내가 아니에요");
  await sees(page, "#question", "서버가 모르는 코드를 지웁니다");
  await assertShowsNoCode(page);
  await tap(page, "취소");
  await takeName(page, "까치");
  await sees(page, "#reminder", await storedCode(page));
  assert.doesNotMatch(await page.textContent("body"), /AAAAA-AAAAA/);
});
