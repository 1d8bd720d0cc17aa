// The play page on small screens, by keyboard, without motion, and in a browser that is too old.

import assert from "node:assert/strict";
import { test } from "node:test";
import { newProfile, open, sees } from "./support/browser.js";
import {
  finishMukchiba,
  FIXED_SECRET,
  guess,
  ready,
  rows,
  startGame,
  startPlaying,
  tap,
} from "./support/play-page.js";
import { SECRETS } from "./support/players.js";
import { startServer } from "./support/server.js";

/** How many of the elements lie wholly on the screen with nothing over them. */
async function countInView(page, selector) {
  await page.locator("body:not(.settling)").waitFor({ state: "attached" });
  return page.locator(selector).evaluateAll((all) => {
    const inView = (element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const middle = (left + right) / 2;
      const points = [
        [middle, top + 1],
        [middle, bottom - 1],
        [left + 1, (top + bottom) / 2],
        [right - 1, (top + bottom) / 2],
      ];
      return points.every((point) => element.contains(document.elementFromPoint(...point)));
    };
    return all.filter(inView).length;
  });
}

async function assertButtonsInReach(page) {
  const buttons = page.locator("button:visible");
  assert.equal(await countInView(page, "button:visible"), await buttons.count());
  for (const button of await buttons.all()) {
    const fits = await button.evaluate(
      (it) => it.offsetHeight >= 32 && (it.id === "name" || it.scrollWidth <= it.clientWidth),
    );
    assert.ok(fits, `${await button.textContent()} is too small`);
  }
}

for (const [width, height, guesses] of [
  [360, 640, 8],
  [360, 330, 3],
  [640, 290, 5],
]) {
  test(`at ${width}×${height}, every key is in reach and ${guesses} guesses show`, async (t) => {
    const { page } = await startPlaying(t, {
      flags: [...FIXED_SECRET, "--lang", "en"],
      name: "MOHAMMED AL-MAHMOUDI",
      viewport: { width, height },
      reducedMotion: "reduce",
    });
    await assertButtonsInReach(page);
    await startGame(page, "baseball");
    await guess(page, ...SECRETS.slice(0, 14));
    assert.equal((await rows(page)).length, 14);
    assert.ok((await countInView(page, "#clues .row")) >= guesses);
    assert.equal(await countInView(page, "#clues li:last-child .tiles, #slots"), 2);
    await assertButtonsInReach(page);
    await guess(page, "713");
    assert.equal(await countInView(page, ".solved"), 1);
    await assertButtonsInReach(page);
    await tap(page, "Back to the games");
    await startGame(page, "mukchiba");
    await assertButtonsInReach(page);
    assert.ok((await page.locator("#player-hand svg").boundingBox()).height >= 64);
    await finishMukchiba(page);
    await assertButtonsInReach(page);
  });
}

test("a keyboard does everything, and a screen reader is told what happens", async (t) => {
  const { page } = await startPlaying(t, {
    isMobile: false,
    hasTouch: false,
    viewport: { width: 1280, height: 720 },
  });
  const focused = () => page.evaluate(() => document.activeElement.textContent);
  const press = async (...keys) => {
    for (const key of keys) {
      await page.keyboard.press(key);
      await ready(page);
    }
  };
  await press("Tab", "Enter", "1", "2", "9", "Backspace", "3", "Enter");
  await sees(page, "#spoken", "1 2 3: 1스트라이크 1볼");
  await press("Shift+Digit2");
  await sees(page, "#spoken", "2, 지워 둠");
  await press("7", "1", "3", "Enter", "Enter");
  assert.equal(await focused(), "2번 만에 맞혔습니다!");
  await press("Tab", "Enter");
  await sees(page, "#sheet", "504개");
  await press("Escape");
  assert.equal(await focused(), "복기");
  await press(...Array(6).fill("Shift+Tab"), "Enter");
  await press("Tab", "Tab", "Enter", "2");
  await sees(page, "#spoken", /(공격|가위바위보)\. 나: 가위\. 컴퓨터: /);
  assert.doesNotMatch(
    await page.locator("#app").ariaSnapshot(),
    /- (button|img)$/m,
    "everything has a name",
  );
});

test("reduced motion stops every animation", async (t) => {
  const { page } = await startPlaying(t, { game: "mukchiba" });
  const animationsOfAThrow = () =>
    page.evaluate(() => {
      document.querySelector("#hands button").click();
      return document.getAnimations().filter((it) => it instanceof CSSAnimation).length;
    });
  assert.ok((await animationsOfAThrow()) > 0);
  await ready(page);
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await animationsOfAThrow(), 0);
});

test("a browser that is too old is told so, and which will do", async (t) => {
  const profile = await newProfile({ expected: /HTMLDialogElement/ });
  await profile.addInitScript(() => {
    delete window.HTMLDialogElement;
    addEventListener("error", (event) => event.preventDefault());
  });
  const page = await open(profile, (await startServer(t)).url);
  assert.match(
    await page.innerText("body"),
    /^브라우저가 너무 오래되어[^]*too old[^]*15\.4[^]*Firefox 98\+$/,
  );
});
