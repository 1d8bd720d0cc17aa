// Watching the board.

import assert from "node:assert/strict";
import { newProfile, open, sees } from "./browser.js";
import { seeded } from "./seed.js";
import { startServer } from "./server.js";

const PROJECTORS = [[1024, 768], [1280, 720], [1920, 1080]];
const FONTS = ['"DejaVu Sans", "Noto Sans CJK KR"', '"Noto Sans", "Noto Sans CJK KR"'];

/** A class of 35, the widest legal names first. */
export const CLASS = [
  "MOHAMMED AL-MAHMOUDI",
  "W".repeat(20),
  "가나다라마바사아자차",
  "محمد عبد الرحمن",
  "‱".repeat(20),
  ...Array.from({ length: 30 }, (_, index) => `학생${index + 6}`),
];

/** A new server, and its board. */
export async function watch(t, flags = [], options = {}) {
  const profile = await newProfile(options);
  const server = await startServer(t, ...seeded(flags));
  const page = await open(profile, `${server.url}/board`);
  await sees(page, "#online", /^0$/);
  return { server, page };
}

/** Runs `check` at each size of projector, in each font and language. */
export async function onEveryProjector(page, check) {
  for (const [width, height] of PROJECTORS) {
    await page.setViewportSize({ width, height });
    for (const font of FONTS) {
      for (const lang of ["en", "ko"]) {
        await page.evaluate((font) => {
          document.documentElement.style.setProperty("--sans", font);
          document.querySelector("#language").click();
        }, font);
        await check(`${width}x${height}, ${font}, ${lang}`);
      }
    }
  }
}

/**
 * Turns every page. It gives the texts that `selector` showed, and fails if any text on the board
 * leaves its row or card, or runs into its neighbour, or if a name is under 13 px.
 */
export async function readAllPages(page, selector, where = "") {
  const { shown, cut, small } = await page.evaluate((selector) => {
    const visible = (query) => [...document.querySelectorAll(query)].filter((it) => it.offsetParent);
    const box = (element) => element.getBoundingClientRect();
    const within = (inner, outer) =>
      inner.left > outer.left - 1 && inner.right < outer.right + 1 &&
      inner.top > outer.top - 1 && inner.bottom < outer.bottom + 1;
    const isCut = (element) =>
      element.scrollWidth > element.clientWidth ||
      !within(box(element), box(element.parentElement.closest("li, .card, .banner, header"))) ||
      !within(box(element), new DOMRect(0, 0, innerWidth, innerHeight));
    const counts = visible(".page").map((mark) => Number(mark.textContent.split("/")[1] ?? 1));
    const [shown, cut, small] = [new Set(), new Set(), new Set()];
    for (let turn = 0; turn < Math.max(2, ...counts); turn++) {
      for (const element of visible(selector)) shown.add(element.textContent);
      for (const element of visible(".fit, li, li > *, mark, h2, h3, .caption, #secrets, dd")) {
        if (isCut(element)) cut.add(element.textContent);
      }
      for (const name of visible(".name")) {
        if (parseFloat(getComputedStyle(name).fontSize) < 13) small.add(name.textContent);
      }
      dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown" }));
    }
    return { shown: [...shown], cut: [...cut], small: [...small] };
  }, selector);
  assert.deepEqual(cut, [], `cut at ${where}`);
  assert.deepEqual(small, [], `too small at ${where}`);
  return shown;
}

/** The size of an element's letters, in pixels. */
export function letterSize(locator) {
  return locator.evaluate((it) => parseFloat(getComputedStyle(it).fontSize));
}

/** From now on the page gets the server's board as `change` leaves it. */
export function rewriteBoard(page, change) {
  return page.route("**/api/board", async (route) => {
    try {
      const json = await (await route.fetch()).json();
      change(json);
      await route.fulfill({ json });
    } catch (error) {
      // The board polls until the test closes it, so the last request may outlive the page.
      if (!/closed|disposed|ECONN|hang up/.test(error.message)) throw error;
    }
  });
}
