import FakeTimers from "@sinonjs/fake-timers";
import assert from "node:assert/strict";
import { startMind } from "../support/mind.ts";

const HOUR = 3_600_000;

function fakeDate() {
  const clock = FakeTimers.install({ now: new Date(2027, 0, 4, 12), toFake: ["Date"] });
  return { tick: clock.tick, [Symbol.dispose]: () => clock.uninstall() };
}

async function ask(rig, usage) {
  rig.model.respond({ content: "Yes.", usage });
  rig.game.chat("hello");
  return await rig.game.hear();
}

Deno.test("the limit on calls holds across a restart, is told once, and leaves rules going", async () => {
  using date = fakeDate();
  const rules = [{ condition: "health < 30", action: "use_item", parameters: { item: "apple" } }];
  await using rig = await startMind({
    mind: { calls_per_hour: 2 },
    files: { "rules/a.jsonc": { rules } },
  });
  await ask(rig);
  date.tick(HOUR / 3);
  await ask(rig);
  await rig.restart();
  assert.match(await ask(rig), /used my 2 model calls.* 40 min/);
  await rig.restart();
  rig.game.chat("hello?");
  rig.game.set({ health: 10 });
  assert.equal((await rig.game.next()).name, "use_item");
  await rig.settled();
  assert.deepEqual([rig.game.said, rig.model.requests.length], [[], 2]);
  assert.equal((await rig.status()).activity, "limited");
  date.tick(HOUR * 0.7);
  assert.equal(await ask(rig), "Yes.");
});

Deno.test("cost follows the price list, and its limit lasts until midnight", async () => {
  using date = fakeDate();
  await using rig = await startMind({ mind: { provider: "anthropic", model: "claude-haiku-4-5" } });
  const usage = { input_tokens: 100_000, output_tokens: 100_000 };
  await ask(rig, usage);
  const { today } = await rig.status();
  assert.deepEqual({ ...today, dollars: today.dollars.toFixed(2) }, {
    calls: 1,
    ...usage,
    dollars: "0.60",
    estimated: false,
  });
  await ask(rig, usage);
  await rig.restart();
  date.tick(11 * HOUR);
  assert.match(await ask(rig), /used today's \$1/);
  date.tick(2 * HOUR);
  assert.equal(await ask(rig), "Yes.");
});

Deno.test("a local model is free, OpenRouter's own figure counts, and an unknown price is high", async () => {
  const usage = { prompt_tokens: 1e6, input_tokens: 1e6, completion_tokens: 1, output_tokens: 1 };
  async function cost(mind, more) {
    await using rig = await startMind({ mind });
    await ask(rig, { ...usage, ...more });
    const { dollars, estimated } = (await rig.status()).today;
    return [+dollars.toFixed(2), estimated];
  }
  assert.deepEqual(await cost({ model: "gpt-4o", dollars_per_day: 0 }), [0, false]);
  assert.deepEqual(await cost({ provider: "openrouter" }, { cost: 0.25 }), [0.25, false]);
  assert.deepEqual(await cost({ provider: "anthropic" }), [5, true]);
});

Deno.test("a damaged count stops all calls, and is left as it is", async () => {
  await using rig = await startMind({ files: { "state/mind_spending.json": "{" } });
  assert.match(await ask(rig), /mind_spending.json is damaged/);
  assert.equal(rig.model.requests.length, 0);
  assert.equal(Deno.readTextFileSync(`${rig.home.path}/state/mind_spending.json`), "{");
});
