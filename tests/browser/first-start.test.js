// A teacher's first two starts: a fresh folder, a terminal, and the link that the program opens.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { newProfile, open, PHONE, sees } from "./support/browser.js";
import { guess, join, startGame, takeName } from "./support/play-page.js";
import { download, LAPTOP } from "./support/teacher-page.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const BINARY = path.resolve(ROOT, process.env.PLAYLINE || "target/debug/playline");

/** The program and its config file as the archive holds them, and an `xdg-open` of our own. */
async function unpack() {
  const folder = await mkdtemp(path.join(tmpdir(), "playline 첫 수업 "));
  await cp(BINARY, path.join(folder, "playline"));
  await cp(path.join(ROOT, "config"), path.join(folder, "config"), { recursive: true });
  // It shows the link on the terminal, between marks that the program itself never writes.
  const opener = '#!/bin/sh\necho "<<$1>>" >"$TERMINAL"';
  await writeFile(path.join(folder, "xdg-open"), opener, { mode: 0o755 });
  return folder;
}

/** Starts the program of `folder` on a terminal whose current folder is `cwd`. */
function start(folder, cwd) {
  const flags = "--listen 127.0.0.1:0 --web 127.0.0.1:0 --secret 713";
  const env = { PATH: `${folder}:${process.env.PATH}`, DISPLAY: ":stand-in" };
  const line = `TERMINAL=$(tty) exec playline ${flags}`;
  const script = spawn("script", ["-qec", line, "/dev/null"], { cwd, env });
  const chunks = on(script.stdout.setEncoding("utf8"), "data", { close: ["close"] });
  const exit = once(script, "exit");
  let opened = 0;
  return {
    screen: "",
    press: (keys) => script.stdin.write(keys),

    async nextLink() {
      const links = () => this.screen.match(/(?<=<<).*(?=>>)/g) ?? [];
      while (links().length === opened) {
        const { value, done } = await chunks.next();
        assert.ok(!done, this.screen);
        this.screen += value[0];
      }
      return links()[opened++];
    },

    /** Gives the exit code. */
    async stop() {
      if (script.exitCode === null) this.press("\x03");
      return (await exit)[0];
    },
  };
}

async function follow(link) {
  const page = await open(await newProfile(LAPTOP), link);
  await page.locator("#room").waitFor();
  assert.equal(new URL(page.url()).hash, "", "the sign-in link's secret has left the address bar");
  return page;
}

test("with no setup, the teacher's page opens signed in and the results last", async (t) => {
  const folder = await unpack();
  let program = start(folder, folder);
  t.after(async () => {
    await program.stop();
    await rm(folder, { recursive: true });
  });
  const link = await program.nextLink();
  const teacher = await follow(link);
  assert.ok(program.screen.includes(path.join(folder, "results.db")), program.screen);

  const phone = await join(await newProfile(PHONE), new URL(link).origin);
  await takeName(phone, "까치");
  await startGame(phone, "baseball");
  await guess(phone, "123", "713");
  await sees(teacher, "#players", "까치");

  await teacher.close();
  program.press("\r");
  const reopened = await follow(await program.nextLink());
  await sees(reopened, "#players", "까치");
  const token = (await readFile(path.join(folder, "playline-token.txt"), "utf8")).trim();
  assert.ok(!program.screen.includes(token), "the token is on no screen and in no link");
  await Promise.all([phone.close(), reopened.close()]);
  assert.equal(await program.stop(), 0);

  program = start(folder, path.join(folder, "config"));
  const { rows } = await download(await follow(await program.nextLink()), "results.csv");
  assert.deepEqual(rows.map(({ name, outcome }) => [name, outcome]), [["까치", "won"]]);
});

test("a second copy stops, and sends the teacher back to the first", async (t) => {
  const folder = await unpack();
  const programs = [start(folder, folder)];
  t.after(async () => {
    for (const program of programs) await program.stop();
    await rm(folder, { recursive: true });
  });
  await programs[0].nextLink();
  programs.push(start(folder, folder));
  await assert.rejects(programs[1].nextLink(), /다른 playline 서버/);
});
