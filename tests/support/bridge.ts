import assert from "node:assert/strict";
import { FACES } from "../../app/faces.ts";
import { Host } from "../../app/host/host.ts";
import { until } from "./time.ts";
import { scratchHome } from "./home.ts";

/** Shorthand for what tests ask of a connection. */
export function asking(connection) {
  return {
    connection,
    /** The reply that a model would get. */
    call: (name, args, options) => connection.call(name, args, options),
    /** The whole result of a call that must succeed. */
    async value(name, args) {
      const reply = await connection.call(name, args, { whole: true });
      assert.equal(reply.error, undefined, reply.text);
      return reply.value;
    },
    /** The message of a call that must fail with `code`. */
    async fails(code, name, args) {
      const reply = await connection.call(name, args, { whole: true });
      assert.equal(reply.error?.code, code, reply.text);
      return reply.error.message;
    },
  };
}

/** A real host in this process, on a port of its own, with one agent connected. */
export function startBridge({ files, home: kept, port = 0, agent } = {}) {
  const home = kept ?? scratchHome(files);
  const host = new Host({ home: home.path, port }, FACES);
  const { core } = host.services;
  return {
    ...asking(host.connect({ agent })),
    host,
    core,
    home,
    port: host.port,
    url: `http://127.0.0.1:${host.port}`,
    /** Another connection: `{ player: true }`, `{ agent: "name" }` or `{}`. */
    connect: (claim = {}) => asking(host.connect(claim)),
    /** Resolves with a game once it has connected. */
    game: (name) => until(() => name ? core.games.get(name) : core.games.all[0]),
    async [Symbol.asyncDispose]() {
      await host.close();
      if (!kept) home[Symbol.dispose]();
    },
  };
}
