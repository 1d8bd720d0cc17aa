import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNoSidewaysScroll, button, newProfile, open, sees } from "./support/browser.js";
import { playMukchiba, winBaseball } from "./support/players.js";
import { startServer } from "./support/server.js";

async function watch(t, flags = [], options = {}) {
  const profile = await newProfile(options);
  const server = await startServer(t, ...flags);
  const page = await open(profile, `${server.url}/board`);
  await sees(page, "#online", /^0$/);
  return { server, page };
}

test("an empty board shows the ways in, in both languages", async (t) => {
  const { server, page } = await watch(t, ["--secret", "713"]);
  await sees(page, "#telnet", `telnet 127.0.0.1 ${server.port}`);
  await sees(page, "#nc", `nc 127.0.0.1 ${server.port}`);
  await sees(page, "#url", server.url);
  assert.ok(await page.locator("#qr").evaluate((image) => image.naturalWidth > 0));
  await sees(page, "#secret-fixed", "고정");
  await sees(page, "#feed", "첫 게임을 기다리고");
  assert.equal(await page.locator("h3").count(), 0, "no scripts, so no heading for them");
  await button(page, "English").click();
  await sees(page, "#rankings h2", "Number baseball");
});

test("a finished game is on the board within a second, its name as text", async (t) => {
  const { server, page } = await watch(t, ["--rank-min-wins", "2"]);
  const player = await server.player("name <b>=1+1</b>");
  const first = await winBaseball(player);
  // Polled here, since a locator's own pauses between tries would count against the second.
  const shown = () => document.querySelector("#finished").textContent === "1";
  await page.waitForFunction(shown, null, { timeout: 1000 });
  await sees(page, "#feed li", `<b>=1+1</b>숫자 야구${first}번`);
  await sees(page, ".short", "1/2승");
  await sees(page, ".bar", /^1$/);
  const second = await winBaseball(player);
  await sees(page, "#rankings li", `1<b>=1+1</b>2승${((first + second) / 2).toFixed(2)}`);
  assert.equal(await page.locator("b").count(), 0);
});

test("the board says when it is cut off, and recovers after a restart", async (t) => {
  const { server, page } = await watch(t, [], { expected: /net::ERR_/ });
  await server.stop();
  await page.locator("#disconnected").waitFor();
  await server.start();
  await server.player();
  await sees(page, "#online", /^1$/);
  assert.ok(await page.locator("#disconnected").isHidden());
});

test("a request that hangs does not stop the board", async (t) => {
  const { server, page } = await watch(t);
  const hanging = new Promise((resolve) => page.route("**/api/board", resolve, { times: 1 }));
  await hanging;
  await server.player();
  await sees(page, "#online", /^1$/);
});

test("a full board fits every projector, and a phone's width", async (t) => {
  const { server, page } = await watch(t, ["--seed", "1"]);
  const fill = async (_, index) => {
    const name = index % 3 ? `가나다라마바사아자${index + 10}` : `${"W".repeat(18)}${index + 10}`;
    const player = await server.player(`name ${name}`, index % 2 ? "json" : "ko");
    for (let game = 0; game < (index < 20 ? 3 : 1); game++) {
      await winBaseball(player);
      await playMukchiba(player);
    }
  };
  await Promise.all(Array.from({ length: 30 }, fill));
  await sees(page, "#finished", /^140$/);

  for (const otherLanguage of ["English", "한국어"]) {
    for (const [width, height] of [[1920, 1080], [1280, 720], [1024, 768]]) {
      await page.setViewportSize({ width, height });
      await page.waitForFunction(() =>
        [...document.querySelectorAll("html, header, .card")].every(
          (it) => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight,
        ),
      );
      const rows = page.locator("#rankings .card").first().locator("li:visible");
      assert.ok((await rows.count()) >= 7, `too few leaders at ${width}x${height}`);
      assert.equal(await page.locator(".scripts li:first-child:visible").count(), 2);
    }
    await page.setViewportSize({ width: 360, height: 640 });
    await assertNoSidewaysScroll(page);
    await button(page, otherLanguage).click();
  }
});
