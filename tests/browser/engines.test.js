// A whole visit in the other two engines: Firefox's, and Safari's.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, startFirefox, startWebKit } from "./support/engines.js";
import { startServer } from "./support/server.js";

for (const [engine, start] of Object.entries({ Firefox: startFirefox, WebKit: startWebKit })) {
  test(`${engine} takes a name and plays both games`, async (t) => {
    const server = await startServer(t, "--secret", "713", "--seed", "1");
    const browser = await start(t);
    const text = (selector) => browser.run(`document.querySelector("${selector}").innerText`);
    const sees = (selector, pattern) =>
      eventually(async () => assert.match(await text(selector), pattern));
    const ready = () =>
      eventually(async () =>
        assert.ok(
          await browser.run(`!!document.querySelector("body:not(.settling) [aria-busy=false]")`),
        ),
      );
    const click = async (...selectors) => {
      for (const selector of selectors) await ready().then(() => browser.click(selector));
    };
    const guess = (digits) =>
      click(...[...digits].map((digit) => `#keypad [value='${digit}']`), "#guess");

    await browser.open(`${server.url}/slip#code=AAAAA-AAAAA`);
    await sees("#note", /없는 코드/);
    await click("#name");
    await browser.type("#new-name", "까치");
    await click("#name-form button");
    await sees("#name", /까치/);
    await click(".game[value=baseball]");
    await guess("123");
    await sees("#clues .marks", /^S\s*B\s*$/);
    await browser.open(server.url);
    await guess("713");
    await sees("#baseball .result", /2번 만에 맞혔습니다/);
    await click("#open-review");
    await sees("#sheet", /504개 → 36개/);
    await click("#sheet .close", "#back", ".game[value=mukchiba]");
    do await click("#hands [value=rock]").then(ready);
    while (await browser.run(`!document.querySelector("#hands").hidden`));
    await sees("#turn", /승리|패배/);
    const height = (selector) => browser.run(`document.querySelector("${selector}").clientHeight`);
    const hand = await height("#player-hand svg");
    const room = (await height("#player-hand")) - (await height("#player-hand figcaption"));
    assert.ok(Math.abs(hand - room) <= 1, `a hand of ${hand} px, in ${room} px above its caption`);

    const { feed } = await server.api("board");
    assert.deepEqual(feed.map(({ name, game }) => `${name} ${game}`).sort(), [
      "까치 baseball",
      "까치 mukchiba",
    ]);
  });
}
