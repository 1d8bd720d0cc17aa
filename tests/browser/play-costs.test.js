// The play page says what a step costs before it is taken, and why afterwards.

import assert from "node:assert/strict";
import { test } from "node:test";
import { sees } from "./support/browser.js";
import {
  guess,
  join,
  solve,
  startPlaying,
  submitName,
  takeName,
  tap,
} from "./support/play-page.js";

const flags = ["--seed", "1"];
const MISSES = ["987", "986"];

test("a hint's question and its game's card both count the guesses before it", async (t) => {
  const { page } = await startPlaying(t, { flags, name: "까치", game: "baseball", guesses: MISSES });
  const cost = "힌트 전에 낸 2번은 평균에 더해집니다";
  await tap(page, "힌트");
  await sees(page, "#question", cost);
  await tap(page, "힌트 보기");
  await guess(page, "985");
  await tap(page, "포기");
  await sees(page, "#question", cost);
  await tap(page, "포기");
  await sees(page, "#baseball .result", cost);
});

test("joining a race from a hinted game says that the game counts, and it does", async (t) => {
  const options = { flags, name: "까치", game: "baseball", guesses: MISSES };
  const { page, server } = await startPlaying(t, options);
  await tap(page, "힌트", "힌트 보기");
  await server.api("race", { games: 1, seconds: 600 });
  await tap(page, "참가");
  await sees(page, "#question", /순위에 포기로 남습니다.*2번/);
  await tap(page, "참가");
  assert.equal((await server.api("board")).games_abandoned, 1);
});

test("a guest's first win tells all that a place takes", async (t) => {
  const { page } = await startPlaying(t, { flags, game: "baseball" });
  await solve(page);
  await sees(page, "#baseball .standing", "이름을 정하고 2승 더 하면");
  await takeName(page, "까치");
  await sees(page, "#baseball .standing", /^2승 더 하면/);
});

test("a name that holds a code is pointed to the code's field, not to a command", async (t) => {
  const { page, server } = await startPlaying(t);
  const [code] = /\w{5}-\w{5}/.exec(await (await server.player()).send("name 곰"));
  await submitName(page, `곰 ${code}`);
  await sees(page, "#name-error", "‘코드로 이어 하기’에");
  assert.doesNotMatch(await page.textContent("#name-error"), /resume/);
});

test("every way to become someone else says that the game under way is given up", async (t) => {
  const { page, profile, server } = await startPlaying(t, { name: "까치", game: "baseball" });
  await tap(page, "까치", "내가 아니에요");
  await sees(page, "#question", "코드를 지웁니다");
  assert.doesNotMatch(await page.innerText("#question"), /포기/, "a game begins at its first move");
  await tap(page, "취소", "닫기");

  const cost = /하던 판은.*포기/;
  await guess(page, "123");
  await tap(page, "까치", "내가 아니에요");
  await sees(page, "#question", cost);
  await tap(page, "취소");
  await submitName(page, "곰");
  await sees(page, "#question", cost);

  // A new tab asks before it connects, and so has no game on its screen to go by.
  await page.close();
  const next = await join(profile, server.url);
  await tap(next, "아니요, 다른 사람이에요");
  await sees(next, "#question", cost);
});

test("'Not me' tells a guest of their game, and a racer of their race", async (t) => {
  const { page, server } = await startPlaying(t, { game: "baseball", guesses: ["123"] });
  await tap(page, "이름 정하기", "내가 아니에요");
  await sees(page, "#question", "하던 판은 포기하게 됩니다");
  await tap(page, "취소");
  await takeName(page, "까치");
  await server.api("race", { games: 1, seconds: 600 });
  await tap(page, "참가", "참가", "까치", "내가 아니에요");
  await sees(page, "#question", /하던 경주는.*포기.*다시 참가할 수 없습니다/);
});
