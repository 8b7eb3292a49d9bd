import assert from "node:assert/strict";
import { startBridge } from "../support/bridge.ts";
import { dotnetBuild, startMono } from "../support/dotnet.ts";
import { until } from "../support/time.ts";

await dotnetBuild();

/** A test with the arena connected. Its locale writes 1,5 for 1.5, and has no plain lower-case I. */
function arenaTest(name, run) {
  Deno.test(`C# library: ${name}`, async () => {
    await using bridge = startBridge();
    await using mono = startMono(bridge.port, { env: { CULTURE: "tr-TR" } });
    const game = await bridge.game("arena");
    const read = async (path) => (await bridge.value("get_game_state", { paths: [path] }))[path];
    const logs = async () => (await bridge.value("get_log")).entries.map((it) => it.message);
    // An order that is answered has been delivered after every earlier one.
    const delivered = async (count = 1) => {
      await until(() => game.queue.orders.filter((it) => it.status === "running").length >= count);
      await bridge.value("notes");
    };
    await run({ ...bridge, mono, game, read, logs, delivered });
  });
}

arenaTest("a schema comes from a method's parameters", async ({ value }) => {
  const [echo] = await value("list_commands", { query: "echo" });
  const number = { type: "number" };
  assert.equal(echo.readOnly, true);
  assert.deepEqual(echo.schema.required, ["text"]);
  assert.deepEqual(echo.schema.properties, {
    text: { type: "string", description: "Any text" },
    item_count: { type: "integer", default: 3, minimum: 1, maximum: 9 },
    ratio: { type: "number", default: 0.5 },
    gait: { type: "string", enum: ["walk", "fast_run"], default: "fast_run" },
    target: {
      type: "object",
      properties: { x: number, y: number, z: number },
      required: ["x", "y", "z"],
    },
    bytes: { type: "array", items: { type: "integer" } },
    errand: {
      type: "object",
      properties: {
        items: { type: "array", items: { type: "string" } },
        in_a_hurry: { type: "boolean" },
      },
      required: [],
    },
  });
});

arenaTest("values come back as they went", async ({ value, fails }) => {
  const given = {
    text: 'çı😀 "12345678901234567890123"\n\u2028\\',
    item_count: 9,
    ratio: 1e20,
    gait: "walk",
    target: { x: 0.1, y: -1234.5, z: 1e-7 },
    bytes: [0, 255],
    errand: { items: ["2027-01-02T10:00:00+02:00"], in_a_hurry: false },
  };
  assert.deepEqual(await value("echo", given), given);
  assert.deepEqual(await value("echo", { text: "", errand: {} }), {
    ...{ text: "", item_count: 3, ratio: 0.5, gait: "fast_run", target: null, bytes: null },
    errand: { items: [], in_a_hurry: true },
  });
  await fails("bad_arguments", "echo", { text: "", item_count: 10 });
  assert.match(await fails("game_refused", "echo", { text: "", bytes: [256] }), /bytes is out of/);
  assert.match(await fails("game_refused", "set_health", { value: 1e300 }), /value is out of/);
});

arenaTest("an action spans frames, and its state comes before its result", async (arena) => {
  const place = { x: 1.5, y: 2, z: -3 };
  const before = await arena.value("notes");
  assert.deepEqual(await arena.value("move_to", place), { arrived_at: place });
  assert.deepEqual(await arena.read("position"), place);
  assert.ok((await arena.value("notes")).frame - before.frame >= 10);
});

arenaTest("a cancel ends a coroutine, through its finally, or a task", async (arena) => {
  for (const action of ["wait_at", "think"]) {
    const waiting = arena.fails("cancelled", action, { gate: "shut" });
    await arena.delivered();
    await arena.value("stop");
    await waiting;
    await until(() => !arena.game.queue.orders.length);
  }
  assert.equal(await arena.read("cleanups"), 1);
  const thinking = arena.value("think", { gate: "a" });
  await arena.value("open", { gate: "a" });
  assert.equal(await thinking, 42);
});

arenaTest("a standing order yields, resumes, and ends when the player stops", async (arena) => {
  await arena.value("follow");
  assert.equal(await arena.value("tally", { number: 7 }), 7);
  await arena.delivered();
  await arena.call("halt");
  await until(() => !arena.game.queue.orders.length);
  assert.equal(await arena.read("cleanups"), 2);
  assert.deepEqual((await arena.value("status")).rules_held_by, ["the player"]);
});

arenaTest("work past the frame's budget waits for the next frame", async (arena) => {
  const toiling = Array.from({ length: 8 }, () => arena.value("toil", { gate: "go" }));
  await arena.delivered(8);
  await arena.value("open", { gate: "go" });
  await Promise.all(toiling);
  const { steps } = await arena.value("notes");
  assert.equal(steps.length, 24);
  assert.equal(new Set(steps).size, 24, `two steps shared a frame: ${steps}`);
});

arenaTest("whatever goes wrong fails one order and says why", async ({ fails, value, logs }) => {
  const causes = {
    refuse: /: "The door is locked."/,
    throw: /InvalidOperationException: a bug/,
    circle: /ran, but its result cannot be sent: it nests over 24 deep/,
    endless: /over 100000 values/,
    huge: /15 MiB at most/,
  };
  for (const [how, cause] of Object.entries(causes)) {
    assert.match(await fails("game_refused", "misbehave", { how }), cause);
  }
  assert.match(await fails("game_refused", "doze"), /WaitForSeconds, which only the engine/);
  assert.deepEqual(await value("misbehave", { how: "nan" }), [null, 1.5]);
  const [fault, ...others] = await logs();
  assert.match(fault, /misbehave threw .* a bug\s+at Arena.Misbehave/);
  assert.deepEqual(others, []);
});

arenaTest("state loses what the game loses, whatever its keys", async ({ value, read }) => {
  const readings = [
    { a: { rope: 1, axe: 2 }, b: {} },
    { a: { rope: 2 } },
    { a: { "mod.rope": 1, "": 2 }, "c[0]": { x: 1 } },
    { a: {}, "c[0]": {} },
    { a: { "mod.rope": 1 } },
    { a: { mod: 1 } },
    {},
  ];
  for (const chests of readings) {
    await value("set_chests", { value: chests });
    assert.deepEqual(await read("chests"), chests);
  }
});

arenaTest("state that cannot be read is left out, with one warning", async (arena) => {
  await arena.value("set_health", { value: -1 });
  await arena.value("crowd", { count: 20_000 });
  await arena.value("set_chests", { value: { ["x".repeat(8_000_000)]: {} } });
  assert.deepEqual(Object.keys(arena.game.state).sort(), ["cleanups", "max_health", "position"]);
  assert.deepEqual(await arena.logs(), [
    "Cannot read health: no body",
    "Cannot read entities: it holds over 100000 values.",
    "Cannot read chests: the state would be too large to send.",
  ]);
  await arena.value("set_health", { value: 0.1 });
  assert.equal(await arena.read("health"), 0.1);
});

arenaTest("an event arrives", async ({ value }) => {
  await value("say", { message: "selâm" });
  const { entries } = await value("get_events");
  assert.deepEqual(entries.at(-1).data, { from: "arena", text: "selâm" });
});

arenaTest("an action can be added while the game runs", async ({ value, fails, game }) => {
  await value("learn");
  await until(() => game.findAction("console"));
  await fails("forbidden", "console", { code: "" });
});

arenaTest("a game that quits cancels its orders and says goodbye", async (arena) => {
  const waiting = arena.fails("cancelled", "wait_at", { gate: "shut" });
  await arena.delivered();
  assert.equal((await arena.mono.quit()).code, 0);
  await waiting;
  await until(() => arena.game.status === "gone");
  assert.match(JSON.stringify(await arena.value("get_events")), /the game closed/);
});

arenaTest("a mod declares its world, items, events and problems", async ({ game, value }) => {
  assert.deepEqual([game.identity, [...game.items], [...game.events]], [
    "arena/save-1",
    ["sword"],
    ["chat", "early"],
  ]);
  await value("complain", { lines: ["The gate is stuck."] });
  await until(async () => JSON.stringify(await value("status")).includes("The gate is stuck."));
  await value("overhear", { text: "stop" });
  const { data } = (await value("get_events")).entries.findLast((it) => it.type === "chat");
  assert.deepEqual(data, { from: "stranger", text: "stop", owner: false });
});

arenaTest("a 64-bit id keeps every digit, both ways", async ({ value }) => {
  for (
    const [signed, unsigned] of [
      ["90071992547409931", "9223372036854775807"],
      ["-9223372036854775808", "18446744073709551615"],
    ]
  ) {
    const digits = `${signed} ${unsigned}`;
    assert.deepEqual(await value("identify", { signed, unsigned }), { signed, unsigned, digits });
  }
});
