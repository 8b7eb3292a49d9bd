/** A test of our Casualties Unknown mod, with a bridge and a stand-in game of its own. */
import assert from "node:assert/strict";
import { connect, createServer } from "node:net";
import { startBridge } from "./bridge.ts";
import { HALL } from "./casualties_caves.ts";
import { startGame } from "./casualties_game.ts";

export const NAME = "casualties-unknown";

/** Passes the mod's traffic on, and keeps what each side has sent. */
async function watchTraffic(port) {
  const traffic = { fromMod: "", toMod: "" };
  const server = createServer({ noDelay: true }, (mod) => {
    const bridge = connect({ host: "127.0.0.1", port, noDelay: true });
    for (const [from, to, key] of [[mod, bridge, "fromMod"], [bridge, mod, "toMod"]]) {
      from.on("data", (bytes) => traffic[key] += bytes).on("error", () => {});
      from.on("close", () => to.destroy()).pipe(to);
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return Object.assign(traffic, {
    port: server.address().port,
    [Symbol.dispose]: () => server.close(),
  });
}

/** A test in the hall, with the player at 0 and the companion at 2. Nothing may disturb the player. */
export function modTest(name, run, { files, settings } = {}) {
  Deno.test(`Casualties mod: ${name}`, async () => {
    await using bridge = startBridge({ files });
    using traffic = await watchTraffic(bridge.port);
    await using stand = startGame(traffic.port, { settings });
    const game = await bridge.game(NAME);
    await stand.ask("level", HALL, 0, 0);
    await bridge.value("create_ai_player");
    const look = () => stand.ask("look");
    /** State as it is after everything asked so far. */
    const state = async () => {
      await bridge.value("wait", { seconds: 0.6 });
      return game.state;
    };
    const events = async () => (await bridge.value("get_events")).entries;
    const carried = async () => (await state()).inventory.map(({ item }) => item);
    await run({ ...bridge, ask: stand.ask, game, look, state, events, carried, traffic });
    const { disturbances, playerWantsJump, player } = await look();
    assert.deepEqual([disturbances, playerWantsJump, player.push, player.jumps], [[], true, 0, 0]);
  });
}
