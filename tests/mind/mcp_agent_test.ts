import assert from "node:assert/strict";
import { startMind } from "../support/mind.ts";
import { fakeClock, until } from "../support/time.ts";

/** A mind beside an MCP client, on a fake clock. */
async function startBoth() {
  const rig = await startMind();
  const clock = fakeClock();
  const agent = rig.bridge.connect({ client: { id: "one" } });
  const dispose = rig[Symbol.asyncDispose];
  const isAnswered = async () => !(await rig.status()).today.calls;
  return Object.assign(rig, {
    clock,
    agent,
    keptQuiet: isAnswered,
    [Symbol.asyncDispose]() {
      clock.uninstall();
      return dispose();
    },
  });
}

Deno.test("the mind keeps quiet while an MCP agent plays and answers", async () => {
  await using rig = await startBoth();
  const { agent, game, clock } = rig;
  await agent.call("get_game_state");
  assert.equal((await rig.status()).activity, "quiet");
  game.chat("hello");
  await clock.tickAsync(10_000);
  assert.match((await agent.call("get_game_state")).text, /hello/);
  await agent.call("say", { message: "Hi!" });
  await clock.tickAsync(600_000);
  assert.ok(await rig.keptQuiet());
  assert.deepEqual(game.said, ["Hi!"]);
});

Deno.test("a client that is merely connected does not silence it", async () => {
  await using rig = await startBoth();
  await rig.agent.call("get_game_state");
  await rig.clock.tickAsync(31_000);
  rig.model.reply("Hello!");
  rig.game.chat("hello");
  await until(async () => await rig.clock.tickAsync(1) && rig.game.said.length);
  assert.match((await rig.agent.call("get_game_state")).text, /built-in mind answers this/);
});

for (
  const [what, goOn] of Object.entries({
    "has gone quiet": () => {},
    "read the line and then went quiet": (agent) => agent.call("get_game_state"),
  })
) {
  Deno.test(`the mind answers after all if the agent ${what}`, async () => {
    await using rig = await startBoth();
    await rig.agent.call("get_game_state");
    rig.model.reply("Hello!");
    rig.game.chat("hello");
    await goOn(rig.agent);
    await rig.clock.tickAsync(29_000);
    assert.ok(await rig.keptQuiet());
    await rig.clock.tickAsync(2000);
    assert.equal(await rig.game.hear(), "Hello!");
  });
}

Deno.test("a long job of an agent that no longer listens does not swallow a line", async () => {
  await using rig = await startBoth();
  const walking = rig.agent.call("move_to", { x: 9, y: 9 });
  await rig.clock.tickAsync(100_000);
  assert.match((await walking).text, /still running/);
  rig.model.reply("Hello!");
  rig.game.chat("hello");
  await rig.clock.tickAsync(31_000);
  assert.equal(await rig.game.hear(), "Hello!");
});
