// Holds the JSDoc types of the play page and the board to the JSON of a real server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { newProfile, open } from "./support/browser.js";
import { enterRace, findSecret, readClue, solveRaceGame, winBaseball } from "./support/players.js";
import { startServer } from "./support/server.js";
import { faults } from "./support/types.js";

/** A client of the play page's protocol, which keeps every view that it is sent. */
async function viewer(server) {
  const page = await open(await newProfile(), `${server.url}/board`);
  await page.evaluate(() => {
    window.views = [];
    const socket = new WebSocket(`ws://${location.host}/ws`, "playline.view");
    let answer;
    socket.onmessage = ({ data }) => {
      window.views.push(JSON.parse(data));
      if (window.views.at(-1).reply.kind !== "notice") answer(window.views.at(-1));
    };
    window.send = (line) => new Promise((resolve) => ((answer = resolve), socket.send(line)));
    return new Promise((resolve) => (answer = resolve));
  });
  const send = (line) => page.evaluate((line) => window.send(line), line);
  const solve = () => findSecret((guess) => send(guess).then(({ reply }) => [reply.strikes, reply.balls]));
  return { send, solve, views: () => page.evaluate(() => window.views) };
}

test("the check finds a key that is missing, unknown or of another type", () => {
  const good = { name: null, online: true, elsewhere: false, under_way: null, class: 1, class_is_running: true };
  assert.deepEqual(faults("play", { Holder: [good] }), []);
  const bad = [{ name: null }, { ...good, here: true }, { ...good, name: 7 }];
  assert.equal(faults("play", { Holder: bad }).length, 3);
});

test("the play page's types are those of the server's JSON", async (t) => {
  const server = await startServer(t, "--seed", "1", "--rank-min-wins", "1");
  const { send, solve, views } = await viewer(server);
  await send("baseball");
  await solve();
  const { code } = (await send("name Ada")).player;
  for (const line of ["review", "1", "987", "hint", "11", "giveup", "menu", "mukchiba"]) await send(line);
  while ((await send("rock")).screen.outcome === null);
  await send("top");
  await server.api("announce", { text: "Hello" });
  await server.api("race", { games: 1, seconds: 600 });
  await send("race");
  await solve();
  await server.api("race/end", {});
  const Holder = [await server.api("holder", { code, tab: 7 })];
  await server.api(`players/${(await server.api("players")).players[0].id}/new-code`, {});
  await send("");

  const View = await views();
  const kinds = new Set(View.flatMap(({ screen, reply }) => [screen.kind, reply.kind]));
  assert.equal([...kinds].sort().join(" "), "baseball done mukchiba notice refused review scored start top");
  assert.deepEqual(faults("play", { View, Holder }), []);
});

test("the board's types are those of the server's JSON", async (t) => {
  const Board = [];
  const fixed = await startServer(t, "--secret", "713");
  await fixed.player("name Ada", "1", "713");
  Board.push(await fixed.api("board"));

  const server = await startServer(t, "--seed", "1", "--rank-min-wins", "1", "--max-lines-per-sec", "0");
  const look = async () => Board.push(await server.api("board"));
  const [ada] = [await server.player("name Ada"), await server.player("name Bo")];
  await winBaseball(ada);
  const solver = await server.player("name solver", "json", "exam");
  for (let game = 0; game < 504; game++) await findSecret((it) => solver.send(it).then(readClue));
  await server.api("announce", { text: "Hello" });
  await server.api("race", { games: 1, seconds: 600 });
  await enterRace(ada);
  await look();
  await solveRaceGame(ada);
  await server.api("race/end", {});
  await look();
  await server.api("room", { names: false });
  await look();
  assert.deepEqual(faults("board", { Board }), []);
});
