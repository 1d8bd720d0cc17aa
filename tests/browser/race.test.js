// One race as the room sees it: terminals, a script, phones and the board together.

import assert from "node:assert/strict";
import { test } from "node:test";
import { watch } from "./support/board-page.js";
import { newProfile, PHONE, sees } from "./support/browser.js";
import { FAILED_SOCKET, guess, join, rows, solve, takeName, tap } from "./support/play-page.js";
import { enterRace, SECRETS, solveRaceGame } from "./support/players.js";
import { startWifi } from "./support/wifi.js";

test("terminals and a phone race, drop and resume, and everyone sees one result", async (t) => {
  const { server, page: board } = await watch(t);
  const wifi = await startWifi(t, server);
  const phone = await join(await newProfile({ ...PHONE, expected: FAILED_SOCKET }), wifi.url);
  await takeName(phone, "phone");
  const steady = await server.player("name steady");
  const script = await server.player("name script", "json");
  const dropped = await server.player();
  const [code] = /\w{5}-\w{5}/.exec(await dropped.send("name dropped"));

  await server.api("race", { games: 2, seconds: 600 });
  await Promise.all([steady, script, dropped].map(enterRace));
  await phone.locator(".join-race:visible").waitFor();
  await tap(phone, "참가");
  await sees(board, "#race h2", "참가 4명");

  // Solvers of one method make the same guesses, so the order is theirs to arrange by wasting some.
  const games = [await solveRaceGame(steady), await solveRaceGame(steady)];
  const [secrets, best] = [games.map((game) => game.at(-1)), games.flat().length];
  // The page refuses a guess that it has made already, so the wasted one is none of the solver's.
  const miss = SECRETS.find((digits) => !games[1].includes(digits));
  assert.deepEqual([await solveRaceGame(script), await solveRaceGame(script)], games);

  await solveRaceGame(dropped);
  await dropped.send(miss);
  await dropped.send(miss);
  dropped.leave();
  await sees(board, "#online", /^3$/, { state: "attached" });
  const back = await server.player();
  assert.match(await back.send(`resume ${code}`), new RegExp(`1  ${miss}.*\r\n  2  ${miss}`));
  assert.deepEqual(await solveRaceGame(back), games[1]);

  assert.deepEqual(await solve(phone), games[0]);
  await guess(phone, miss);
  const before = await rows(phone);
  const reconnected = phone.waitForEvent("websocket").then((it) => it.waitForEvent("framereceived"));
  wifi.drop();
  await reconnected;
  await phone.locator("#connection").waitFor({ state: "hidden" });
  assert.deepEqual(await rows(phone), before);
  for (const digits of games[1]) await guess(phone, digits);

  await sees(board, "#race .people li:nth-child(2)", `2phone${best + 1}번`);
  assert.equal((await server.api("board")).race.secrets, undefined);
  await server.api("race/end", {});
  await sees(board, "#race h2", "경주 1 결과");
  const podium = await board.locator("#podium li").allTextContents();
  assert.deepEqual(
    podium.map((step) => step.split(" · ")[0]),
    ["steady", "phone", "dropped"].map((name, at) => `${name}${at + 1}2문제 중 2문제${best + at}번`),
  );
  await sees(board, "#race .rows .scripts li", `1script${best}번`);
  assert.deepEqual(await board.locator("#secrets b").allTextContents(), secrets);
  await sees(phone, "#race .place", /^2위$/);
  await steady.read(/1위/);
  await back.read(/3위/);
  assert.equal(await board.locator("#finished").textContent(), "0", "a race is no everyday game");
});
