// How a page arrives: in one request, from the cache, and over a network that breaks.

import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { test } from "node:test";
import { newProfile, open, sees } from "./support/browser.js";
import { startServer } from "./support/server.js";

/** A proxy that notes each answer. `spoil` may take over the answers for the board's page. */
async function startProxy(t, server) {
  const proxy = { answers: [], spoil: null };
  const listener = http.createServer((request, response) => {
    const headers = { ...request.headers, "accept-encoding": "identity" };
    const onward = http.get(server.url + request.url, { headers }, async (answer) => {
      const body = Buffer.concat(await answer.toArray());
      proxy.answers.push(`${answer.statusCode} ${request.url}`);
      response.writeHead(answer.statusCode, answer.headers);
      if (proxy.spoil && request.url.startsWith("/board")) proxy.spoil(response, body);
      else response.end(body);
    });
    onward.on("error", () => response.destroy());
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  t.after(() => listener.close().closeAllConnections());
  proxy.url = `http://127.0.0.1:${listener.address().port}`;
  return proxy;
}

/** The board's script has run once it has asked for the board. */
function boardRuns(page) {
  return page.waitForResponse(/\/api\/board/);
}

test("a page needs no script or style beside it, and a second visit finds it cached", async (t) => {
  const proxy = await startProxy(t, await startServer(t));
  const profile = await newProfile({ expected: /WebSocket|401/ });
  for (const path of ["/", "/board", "/teacher"]) {
    const page = await open(profile, proxy.url + path);
    await page.reload();
    assert.equal(await page.locator("#load-failed").count(), 0);
    await page.close();
    assert.ok(proxy.answers.includes(`304 ${path}`), path);
  }
  assert.deepEqual(proxy.answers.filter((answer) => /\.(js|css)$/.test(answer)), []);
});

/** Opens the board, and waits for the notice that the part of it which came has to show. */
async function openSpoiled(proxy) {
  const page = await (await newProfile({ expected: /ERR_/ })).newPage();
  await page.clock.install();
  await page.goto(`${proxy.url}/board`, { waitUntil: "commit" });
  await page.locator("script").first().waitFor({ state: "attached" });
  await page.clock.fastForward(5000);
  await sees(page, "#load-failed", "Trying again");
  return page;
}

test("a load that is cut says so, and tries until it has the page", async (t) => {
  const proxy = await startProxy(t, await startServer(t));
  proxy.spoil = (response, body) =>
    response.write(body.subarray(0, -200), () => response.destroy());
  const page = await openSpoiled(proxy);
  await page.waitForEvent("requestfailed", (request) => request.resourceType() === "xhr");
  proxy.spoil = null;
  await boardRuns(page);
  assert.equal(await page.locator("#load-failed").count(), 0);
});

test("a load that stalls says so, and starts again", async (t) => {
  const proxy = await startProxy(t, await startServer(t));
  proxy.spoil = (response, body) => {
    proxy.spoil = null;
    response.write(body.subarray(0, 4000));
  };
  await boardRuns(await openSpoiled(proxy));
});
