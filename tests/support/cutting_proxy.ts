import { connect, createServer } from "node:net";

/** A seeded source of numbers from 0 to 1. */
export function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** A loopback proxy that cuts a connection, in either direction, part of the way through a chunk. */
export async function cuttingProxy(port, { seed = 1, chance = 0.02 } = {}) {
  const random = seeded(seed);
  const sockets = new Set();
  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: "127.0.0.1", port, noDelay: true });
    for (const [from, to] of [[near, far], [far, near]]) {
      sockets.add(from);
      from.on("error", () => {}).on("close", () => sockets.delete(from) && to.destroySoon());
      from.on("data", (chunk) => {
        if (random() >= proxy.chance) return void to.write(chunk);
        proxy.cuts++;
        // Half of the cuts let the whole chunk through, which loses only the answer to it.
        to.write(chunk.subarray(0, Math.floor(random() * 2 * chunk.length)));
        from.destroy();
      });
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const proxy = {
    url: `http://127.0.0.1:${server.address().port}`,
    chance,
    cuts: 0,
    [Symbol.dispose]() {
      for (const socket of sockets) socket.destroy();
      server.close();
    },
  };
  return proxy;
}
