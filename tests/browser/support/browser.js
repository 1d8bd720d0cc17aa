// Chromium, and pages that fail their test on a script error, a console error or a CSP violation.

import assert from "node:assert/strict";
import { EventEmitter, on } from "node:events";
import { after, afterEach, before } from "node:test";
import { chromium } from "playwright-core";
import { onPath } from "./path.js";

export const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };

/** Loopback, under a name that Chromium takes for another machine's. */
export const FAR_HOST = "school.test";

let browser;
const errors = [];

before(async () => {
  const executablePath = onPath("chromium");
  const args = ["--disable-gpu", "--disable-quic", `--host-resolver-rules=MAP ${FAR_HOST} 127.0.0.1`];
  browser = await chromium.launch({ executablePath, args });
});
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(errors.splice(0), []);
});
after(() => browser?.close());

/**
 * A browser profile of its own, closed after the test. Chromium logs every failed request as an
 * error, so a test that causes some names them in `expected`.
 */
export async function newProfile({ expected, ...options } = {}) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(10_000);
  context.on("weberror", (failure) => errors.push(failure.error().stack));
  context.on("console", (message) => {
    if (message.type() === "error" && !expected?.test(message.text())) errors.push(message.text());
  });
  await context.addInitScript(() => {
    addEventListener("securitypolicyviolation", (event) => {
      console.error(`CSP violation: ${event.violatedDirective}`);
    });
  });
  return context;
}

export async function open(profile, url) {
  const page = await profile.newPage();
  await page.goto(url);
  return page;
}

/** Waits until something that matches `selector` shows `text`. */
export function sees(page, selector, text, options) {
  return page.locator(selector, { hasText: text }).first().waitFor(options);
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/**
 * Holds back the page's requests for `url`, as a slow network would. Gives a function that waits
 * for the next one, which goes on to the server at its `continue()`.
 */
export async function holdRequests(page, url) {
  const requests = new EventEmitter();
  // A request that never comes must fail the test, and not hang it.
  const held = on(requests, "request", { signal: AbortSignal.timeout(30_000) });
  await page.route(url, (route) => requests.emit("request", route));
  return async () => (await held.next()).value[0];
}

export async function assertNoSidewaysScroll(page, selector = "html") {
  const excess = await page.locator(selector).evaluate((it) => it.scrollWidth - it.clientWidth);
  assert.equal(excess, 0, `${selector} scrolls sideways`);
}
