// The manual's nginx recipe, in a real nginx.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import net from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { button, newProfile, open, sees } from "./support/browser.js";
import { guess, join, startGame, takeName } from "./support/play-page.js";
import { startServer } from "./support/server.js";

/** A server behind the recipe, changed only in its addresses. */
async function startBehindNginx(t) {
  const folder = await mkdtemp(path.join(tmpdir(), "playline-nginx-"));
  // nginx cannot take port 0, so it listens on a file, behind a relay that can.
  const socketFile = path.join(folder, "socket");
  const relay = net.createServer((near) => {
    const far = net.connect(socketFile);
    near.pipe(far).pipe(near);
    near.on("error", () => far.destroy());
    far.on("error", () => near.destroy());
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  t.after(() => relay.close());
  const url = `https://127.0.0.1:${relay.address().port}`;
  const server = await startServer(t, "--secret", "713", "--public-url", url);

  const manual = await readFile(new URL("../../docs/limits.md", import.meta.url), "utf8");
  const recipe = /```nginx\n(.*?)```/s.exec(manual)[1]
    .replace("listen 443", `listen unix:${socketFile}`)
    .replace("127.0.0.1:7080", `127.0.0.1:${server.webPort}`)
    .replaceAll("/etc/ssl/games.example", folder);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  await writeFile(
    path.join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}
    http { access_log off; ${scratch.map((it) => `${it}_temp_path ${it};`).join(" ")} ${recipe} }`,
  );
  const certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=games.example";
  const files = "-keyout privkey.pem -out fullchain.pem";
  execFileSync("openssl", `${certificate} ${files}`.split(" "), { cwd: folder, stdio: "pipe" });

  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { env });
  t.after(async () => {
    if (nginx.kill()) await once(nginx, "exit");
    await rm(folder, { recursive: true });
  });
  // Its first line is an error, or else comes once its sockets listen.
  const [firstLine] = await once(createInterface({ input: nginx.stderr }), "line");
  assert.match(firstLine, /\[notice\]/);
  return { server, url };
}

test("behind the recipe, all three pages work over TLS", async (t) => {
  const { server, url } = await startBehindNginx(t);
  const profile = await newProfile({ ignoreHTTPSErrors: true });
  const page = await join(profile, url);
  await takeName(page, "까치");
  await startGame(page, "baseball");
  await guess(page, "713");
  await sees(page, "#baseball .result", "맞혔습니다");

  const board = await open(profile, `${url}/board`);
  await sees(board, "#feed li", "까치");
  await sees(board, "#url", url);

  const teacher = await open(profile, `${url}/teacher`);
  await teacher.getByLabel("선생님 토큰").fill(server.token);
  await button(teacher, "들어가기").click();
  await sees(teacher, "#players", "까치");
});
