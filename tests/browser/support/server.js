// A real server for each test, and text-mode players to put in it.

import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import net from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const BINARY = path.resolve(ROOT, process.env.PLAYLINE || "target/debug/playline");
/** The developer's own settings must not reach the server under test. */
const ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith("PLAYLINE")),
);
const PROMPT = /(:|: |입력하세요\.\r\n)$/;

/** Starts a server that ends with the test `t`. */
export function startServer(t, ...flags) {
  return startServerWith(t, {}, ...flags);
}

/** The same, with `env` added to its environment. */
export async function startServerWith(t, env, ...flags) {
  const directory = await mkdtemp(path.join(tmpdir(), "playline-"));
  let child;
  const server = {
    directory,
    port: 0,
    webPort: 0,

    /** After a `stop`, it comes back on the same ports. */
    async start() {
      const ports = ["--listen", `127.0.0.1:${this.port}`, "--web", `127.0.0.1:${this.webPort}`];
      child = spawn(BINARY, [...ports, ...flags], { cwd: directory, env: { ...ENV, ...env } });
      const banner = await readBanner(child);
      this.port = Number(/telnet \S+ (\d+)/.exec(banner)[1]);
      this.webPort = Number(/(?:http:\/\/\S+:|웹 포트: )(\d+)/.exec(banner)[1]);
      this.url = `http://127.0.0.1:${this.webPort}`;
      this.token = (await readFile(path.join(directory, "playline-token.txt"), "utf8")).trim();
    },

    async stop(signal = "SIGKILL") {
      if (child.kill(signal)) await once(child, "exit");
    },

    /** Calls the teacher's API: a POST if there is a body. */
    async api(route, body) {
      const response = await fetch(`${this.url}/api/${route}`, {
        method: body ? "POST" : "GET",
        headers: { Authorization: `Bearer ${this.token}`, "Content-Type": "application/json" },
        body: JSON.stringify(body),
      });
      return response.json();
    },

    /** A player on the telnet port, who has sent `lines`. */
    async player(...lines) {
      const player = await connect(this.port);
      t.after(player.leave);
      for (const line of lines) await player.send(line);
      return player;
    },
  };
  t.after(async () => {
    await server.stop();
    await rm(directory, { recursive: true });
  });
  await server.start();
  return server;
}

function readBanner(child) {
  return new Promise((resolve, reject) => {
    let banner = "";
    let log = "";
    child.stderr.setEncoding("utf8").on("data", (text) => (log += text));
    child.stdout.setEncoding("utf8").on("data", (text) => {
      banner += text;
      if (banner.includes("Ctrl-C")) resolve(banner);
    });
    child.on("error", reject);
    child.on("close", () => reject(new Error(`the server stopped: ${log}`)));
  });
}

export async function connect(port) {
  const socket = net.connect(port, "127.0.0.1").setEncoding("utf8");
  // Tests kill the server under their players.
  socket.on("error", () => {});
  const chunks = on(socket, "data", { close: ["close"] });

  /** Reads until `pattern` has come. */
  async function read(pattern) {
    let text = "";
    while (!pattern.test(text)) {
      const { value, done } = await chunks.next();
      if (done) throw new Error(`closed before ${pattern}, after: ${text}`);
      text += value[0];
    }
    return text;
  }

  /** Sends a line, and gives the answer: up to the prompt, or script mode's one line. */
  function send(line, until = new RegExp(`${PROMPT.source}|\\}\r\n$`)) {
    socket.write(`${line}\r\n`);
    return read(until);
  }

  await read(PROMPT);
  return { read, send, leave: () => void socket.destroy() };
}
