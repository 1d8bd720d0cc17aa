// Firefox and WebKitGTK as Debian ships them, each behind the same few calls.

import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { onPath } from "./path.js";

/** Playwright wants a Firefox of its own build. Puppeteer drives Debian's, over WebDriver BiDi. */
export async function startFirefox(t) {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: onPath("firefox-esr"),
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.setViewport({ width: 360, height: 640 });
  return {
    open: (url) => page.goto(url),
    click: (selector) => page.click(selector),
    type: (selector, text) => page.type(selector, text),
    run: (script) => page.evaluate(script),
  };
}

/** WebKit's own driver speaks classic WebDriver, and its browser needs a display. */
export async function startWebKit(t) {
  const port = await freePort();
  const driver = spawn(onPath("xvfb-run"), ["-a", onPath("WebKitWebDriver"), `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  // The whole group: the display, the driver and the browser.
  t.after(() => process.kill(-driver.pid));
  const call = async (route, body) => {
    const request = body && { method: "POST", body: JSON.stringify(body) };
    const { value } = await (await fetch(`http://127.0.0.1:${port}${route}`, request)).json();
    if (value?.error) throw new Error(`${route}: ${value.error} ${value.message}`);
    return value;
  };
  await eventually(() => call("/status"));
  const { sessionId } = await call("/session", { capabilities: {} });
  const session = (route, body) => call(`/session/${sessionId}${route}`, body);
  const onElement = (selector, route, body) =>
    eventually(async () => {
      const found = await session("/element", { using: "css selector", value: selector });
      return session(`/element/${Object.values(found)[0]}${route}`, body);
    });
  return {
    open: (url) => session("/url", { url }),
    click: (selector) => onElement(selector, "/click", {}),
    type: (selector, text) => onElement(selector, "/value", { text }),
    run: (script) => session("/execute/sync", { script: `return ${script}`, args: [] }),
  };
}

/** Tries until `attempt` no longer throws. Classic WebDriver has no events to wait for. */
export async function eventually(attempt) {
  const deadline = Date.now() + 20_000;
  for (;;) {
    try {
      return await attempt();
    } catch (failure) {
      if (Date.now() > deadline) throw failure;
      await pause(50);
    }
  }
}

/** WebKit's driver cannot be given port 0. */
async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
