// The misfortunes that are dealt. Each takes the trial, and returns once all is whole again.
import assert from "node:assert/strict";
import { delay } from "../../../lib/async.ts";
import { until } from "../../support/time.ts";
import { PATIENCE } from "./arena.ts";
import { childrenOf, signal } from "./proc.ts";

/** Longer than the silence after which a game counts as frozen, or as gone. */
const LONG_FREEZE_MS = 6500;

async function freeze({ arena }, ms) {
  arena.game.kill("SIGSTOP");
  await delay(ms);
  arena.game.kill("SIGCONT");
}

export const GAME_FAULTS = {
  "game frozen briefly": (trial) => freeze(trial, trial.random() * 1000),
  "game frozen for long": (trial) => freeze(trial, LONG_FREEZE_MS),
  async "game killed"({ arena }) {
    arena.game.kill("SIGKILL");
    await arena.game.status;
    await arena.startGame();
  },
  async "game closed"({ arena }) {
    await arena.closeGame();
    await arena.startGame();
  },
};

/** Ends a client's process in some way, and starts another in its seat. */
async function replace({ arena }, seat, end) {
  await end(arena.vacate(seat));
  await arena.fill(seat);
}

async function killHost(trial) {
  const { arena } = trial;
  await replace(trial, await arena.hostSeat(), async ({ pid }) => {
    const sandboxes = childrenOf(pid);
    const answered = async () => {
      const { isError, content } = await arena.seats.find(Boolean).call("status", { all: true });
      return !isError && !content[0].text.includes(`"host_pid":${pid}`);
    };
    signal(pid, "SIGKILL");
    await trial.time("takeover after kill -9", () => until(answered, PATIENCE));
    trial.orphans.push(...sandboxes);
  });
}

function leave(trial, seat, who) {
  return replace(trial, seat, ({ client }) => trial.time(`exit of ${who}`, () => client.close()));
}

async function attachedSeat({ arena, random }) {
  const others = arena.seats.length - 1;
  return (await arena.hostSeat() + 1 + Math.floor(random() * others)) % arena.seats.length;
}

export const BRIDGE_FAULTS = {
  "host killed": killHost,
  "host's client left": async (trial) => leave(trial, await trial.arena.hostSeat(), "the host"),
  "client killed": async (trial) =>
    replace(trial, await attachedSeat(trial), ({ pid }) => signal(pid, "SIGKILL")),
  "client left": async (trial) => leave(trial, await attachedSeat(trial), "an attached process"),
  async "sandboxes killed"({ arena }) {
    const { pid } = arena.seats[await arena.hostSeat()];
    const sandboxes = await until(() => childrenOf(pid).length && childrenOf(pid), PATIENCE);
    for (const sandbox of sandboxes) signal(sandbox, "SIGKILL");
  },
  "stop": (trial) => duringStop(trial, () => {}),
  "stop, then host killed": (trial) =>
    duringStop(trial, async () => {
      await killHost(trial);
      assert.deepEqual((await trial.arena.ask("status")).rules_held_by, ["the player"]);
    }),
};

async function duringStop(trial, meanwhile) {
  await trial.arena.ask("stop");
  const tried = trial.stop = [];
  await meanwhile();
  const enough = tried.length + 10;
  await until(() => tried.length >= enough || trial.over, PATIENCE);
  trial.stop = undefined;
  trial.triedDuringStops.push(...tried);
  await trial.arena.ask("resume");
}
