// The play page on small screens, by keyboard, without motion, and in a browser that is too old.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNoSidewaysScroll, newProfile, open, sees } from "./support/browser.js";
import {
  finishMukchiba,
  FIXED_SECRET,
  followWithNews,
  guess,
  ready,
  rows,
  solve,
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

/** The visible words that are under `least` px, split over two lines, or past the screen's edge. */
function illegible(page, least) {
  return page.evaluate((least) => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const found = [];
    for (let text; (text = texts.nextNode()); ) {
      const { parentElement: parent } = text;
      if (!parent.checkVisibility() || parent.closest(".for-screen-readers")) continue;
      for (const { 0: word, index } of text.data.matchAll(/[\p{L}\d]+/gu)) {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const [box, ...more] = range.getClientRects();
        const isSmall = parseFloat(getComputedStyle(parent).fontSize) < least;
        if (isSmall || more.length > 0 || box.left < 0 || box.right > innerWidth) found.push(word);
      }
    }
    return found;
  }, least);
}

for (const [title, lang, viewport, font] of [
  ["at 200% zoom", "en", { width: 180, height: 320 }, 16],
  ["with a font of 32 px", "ko", { width: 360, height: 640 }, 32],
]) {
  test(`${title}, no text shrinks or breaks, and a race's invitation is in view`, async (t) => {
    const flags = [...FIXED_SECRET, "--seed", "1", "--lang", lang];
    const name = lang === "ko" ? "남궁하늘 2반" : "Mohammed Al-Mahmoudi";
    const options = { flags, name, viewport, reducedMotion: "reduce" };
    const { page, profile, server } = await startPlaying(t, options);
    const cdp = await profile.newCDPSession(page);
    await cdp.send("Page.setFontSizes", { fontSizes: { standard: font } });
    const assertLegible = async () => {
      assert.deepEqual(await illegible(page, font * 0.8), []);
      for (const box of ["html", "#name"]) await assertNoSidewaysScroll(page, box);
    };
    await assertLegible();
    await startGame(page, "mukchiba");
    await assertLegible();
    await finishMukchiba(page);
    await page.click("#open-rankings");
    await sees(page, ".leaders", name);
    await assertLegible();
    await page.click("#sheet .close");
    await page.click("#other-game");
    await startGame(page, "baseball");
    await guess(page, "456", "137");
    assert.equal(await countInView(page, "#clues .ball, #slots, #keypad button"), 16);
    await server.api("announce", { text: "Please read this. ".repeat(16) });
    await server.api("race", { games: 1, seconds: 600 });
    await page.locator("#invitation").waitFor();
    assert.equal(await countInView(page, "#invitation button"), 1);
    await assertLegible();
  });

  test(`${title}, news and each solved game of a race are in view`, async (t) => {
    const flags = [...FIXED_SECRET, "--lang", lang];
    const options = { flags, name: "Ada", viewport, reducedMotion: "reduce" };
    const { page, profile, server } = await startPlaying(t, options);
    const news = { 123: "First.", 713: "Last." };
    await followWithNews(page, news);
    const cdp = await profile.newCDPSession(page);
    await cdp.send("Page.setFontSizes", { fontSizes: { standard: font } });
    const assertInView = async (selector, text) => {
      await sees(page, selector, text);
      // The page may scroll once more when it has been laid out.
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
      assert.equal(await countInView(page, selector), 1, `${text} is out of sight`);
    };
    await startGame(page, "baseball");
    await guess(page, "123");
    await assertInView("#note p", "First.");
    await guess(page, "713");
    await assertInView("#note p", "Last.");

    delete news[123];
    delete news[713];
    await page.click("#note button");
    await server.api("race", { games: 2, seconds: 600 });
    await page.click("#invitation .join-race");
    await page.locator("#baseball .clock").waitFor();
    const guesses = await solve(page);
    await assertInView("#note p", guesses.at(-1));
    await solve(page);
    await assertInView("#race h2", /./);
  });
}

test("the focus is kept after a name is saved, and Enter does not repeat a click", async (t) => {
  const { page } = await startPlaying(t, { isMobile: false, hasTouch: false });
  await page.focus("#ask-name");
  await page.keyboard.type("\n까치\n");
  await page.locator("#start h1:focus").waitFor();
  await startGame(page, "mukchiba");
  await tap(page, "바위");
  await page.keyboard.press("Enter");
  assert.equal(await page.getAttribute("#mukchiba", "data-arena"), "shown");
});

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
