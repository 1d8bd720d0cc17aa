// A stand-in for the room's Wi-Fi: a relay to the server, whose connections a test can break.

import { once } from "node:events";
import net from "node:net";

export async function startWifi(t, server) {
  const sockets = [];
  const relay = net.createServer((near) => {
    const far = net.connect(server.webPort, "127.0.0.1");
    near.pipe(far).pipe(near);
    near.on("error", () => far.destroy());
    far.on("error", () => near.destroy());
    sockets.push(near, far);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const wifi = {
    url: `http://127.0.0.1:${relay.address().port}`,
    /** Ends the open connections. */
    drop: () => sockets.splice(0).forEach((socket) => socket.destroy()),
    /** The open connections carry nothing more, and neither end is told. */
    stall: () => sockets.forEach((socket) => socket.unpipe()),
  };
  t.after(() => {
    wifi.drop();
    relay.close();
  });
  return wifi;
}
