// A stand-in for the room's Wi-Fi: a relay to the server, whose connections a test can break.

import { once } from "node:events";
import net from "node:net";
import { Transform } from "node:stream";

/** `rewrite` may change what the browser sends, as a proxy does. */
export async function startWifi(t, server, rewrite = (text) => text) {
  const sockets = [];
  const pairs = [];
  const relay = net.createServer((near) => {
    const far = net.connect(server.webPort, "127.0.0.1");
    const proxy = new Transform({
      transform: (bytes, _, done) =>
        done(null, Buffer.from(rewrite(bytes.toString("latin1")), "latin1")),
    });
    near.pipe(proxy).pipe(far).pipe(near);
    near.on("error", () => far.destroy());
    far.on("error", () => near.destroy());
    sockets.push(near, far);
    pairs.push({ near, far });
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const wifi = {
    url: `http://127.0.0.1:${relay.address().port}`,
    /** Ends the open connections. */
    drop: () => sockets.splice(0).forEach((socket) => socket.destroy()),
    /** The open connections carry nothing more, and neither end is told. */
    stall: () => sockets.forEach((socket) => socket.unpipe()),
    /** Settles once the browser has next sent something. */
    nextRequest: () => Promise.any(sockets.map((socket) => once(socket, "data"))),
    /** The server still hears, but its replies wait. Gives what lets them through. */
    holdReplies() {
      const held = pairs.splice(0);
      held.forEach(({ far }) => far.unpipe());
      return () => held.forEach(({ near, far }) => far.pipe(near));
    },
  };
  t.after(() => {
    wifi.drop();
    relay.close();
  });
  return wifi;
}
