// Holds the JSDoc types of the teacher's page to the JSON of a real server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { findSecret, readClue, SECRETS } from "./support/players.js";
import { startServer } from "./support/server.js";
import { faults } from "./support/types.js";

test("the teacher's types are those of the server's JSON", async (t) => {
  const server = await startServer(t, "--secret", "713", "--max-lines-per-sec", "0");
  const answers = {};
  async function note(type, route, body) {
    const answer = await server.api(route, body);
    (answers[type] ??= []).push(answer);
    return answer;
  }

  await server.player("name 까치", "1", "123", "nonsense");
  await server.player("help");
  const [{ id }] = (await note("Overview", "players?search=까치")).players;
  await note("Detail", `players/${id}`);

  const list = { label: "3반", list: "1 김민수\n2 이서연\n3 박지훈" };
  await note("SavedList", "sections", { ...list, dry_run: true });
  const { section, students } = await note("SavedList", "sections", list);
  const update = { ...list, list: "명단\n1 김민서\n4 최하늘" };
  await note("SavedList", "sections", { ...update, dry_run: true });
  const { doubles } = await note("SavedList", "sections", { label: "5반", list: "까치", dry_run: true });
  assert.equal(doubles.length, 1);
  await note("SavedList", "sections", { ...update, answers: { 2: students[0].player } });
  await note("Refused", "sections", { ...list, list: "1 가\n1 나" });
  await note("Refused", "players/999");
  await note("NewClass", "new-class", { section });
  await note("Overview", "players?search=까치");
  await note("NewCode", `players/${id}/new-code`, {});

  const solver = await server.player("json", `resume ${students[0].code}`, "exam");
  for (let game = 0; game < SECRETS.length; game++) {
    await findSecret((guess) => solver.send(guess).then(readClue));
  }
  await server.player("name 고래");
  await server.api("announce", { text: "Hello" });
  await server.api("race", { games: 1, seconds: 600 });
  await note("Overview", "players");
  await note("SavedList", "sections", { label: "동아리", class: 2 });
  await server.api(`players/${id}/merge`, { into: students[0].player });
  const { exams, merged } = await note("PlayerRecord", `players/${students[0].player}/record`);
  assert.deepEqual([exams.length, merged.length], [1, 1]);
  await server.api(`sections/${section}/dates`, { since: "2020-03-02", until: "2020-03-09T23:59" });
  await server.api(`sections/${section}/register/2020-03-02`, { from: "09:00", to: "09:50" });
  await note("Register", `sections/${section}/register`);

  const other = await server.api("sections", { label: "4반", list: "가은\n나래\n다솜\n라온\n마루\n바다" });
  for (const { code } of other.students) await server.player(`resume ${code}`);
  assert.ok((await note("Gatherings", "gatherings")).gatherings.length > 0);
  await note("Register", `sections/${other.section}/register`);
  await note("Removal", "remove", { players: [students[0].player] });
  await note("Sections", "sections");
  assert.ok((await note("Roll", `sections/${section}`)).former.length > 0);
  await note("Slips", `sections/${section}/slips`);
  await note("Grades", `grades?section=${section}`);
  await note("Classes", "classes");
  await note("Server", "server");
  await note("Rehearsal", "bots", {});
  assert.deepEqual(faults("teacher", answers), []);
});
