import assert from "node:assert/strict";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { startBridge } from "../../../support/bridge.ts";
import { startCasualties } from "../../../support/casualties_mod.ts";
import { until } from "../../../support/time.ts";

const health = async ({ url }) => (await (await fetch(`${url}/health`)).json()).connected;

Deno.test("only a game that answers counts as connected", async () => {
  await using bridge = startBridge();
  assert.deepEqual([await health(bridge), await health(bridge)], [false, false]);
  await (await fetch(`${bridge.url}/poll?timeout=0`)).text();
  assert.equal(await health(bridge), false);
  await bridge.fails("no_game", "jump");
  assert.throws(() => startBridge({ port: bridge.port, home: bridge.home }), {
    code: "port_in_use",
  });
});

Deno.test("an idle poll is held, and every reply is a 200, which Mono needs", async () => {
  await using play = await startCasualties();
  const before = play.mod.polls;
  await play.pass(3);
  assert.ok(play.mod.polls - before <= 6);
  assert.deepEqual([...play.mod.statuses], [200]);
});

Deno.test("a POST as Mono sends it is taken, less its bad lines", async () => {
  await using play = await startCasualties();
  const line = (type, data) => JSON.stringify({ type, seq: ++play.mod.seq, data });
  play.mod.world.ai.health = 700;
  const body = [
    "{oops",
    line("state_update", { player: { Health: "NaN" } }),
    line("state_update", play.mod.world.periodic()),
  ].join("\n");
  const headers = { expect: "100-continue", "content-length": body.length, connection: "close" };
  const response = await new Promise((resolve) =>
    request(`${play.url}/message`, { method: "POST", headers }, resolve).end(body)
  );
  assert.equal(JSON.parse(await text(response)).skipped.length, 2);
  assert.equal(play.state().health, 700);
});

Deno.test("a web page can neither take orders nor forge state", async () => {
  await using play = await startCasualties();
  const headers = { origin: "https://example.com" };
  const data = { ...play.mod.world.periodic(), human: { x: 99, y: 99 } };
  const body = JSON.stringify({ type: "state_update", seq: play.mod.seq + 1, data });
  for (const [path, options] of [["poll", {}], ["message", { method: "POST", body }]]) {
    const response = await fetch(`${play.url}/${path}`, { headers, ...options });
    await response.text();
    assert.equal(response.status, 403);
  }
  assert.equal(play.state().human.position.x, 0);
});

Deno.test("a game that quits takes its state and orders with it", async () => {
  await using play = await startCasualties();
  const walk = play.fails("unknown_outcome", "move_to", { x: 900, y: 1.5 });
  const jump = play.fails("cancelled", "jump");
  await until(() => play.mod.current);
  await play.mod.settle();
  play.mod[Symbol.dispose]();
  await Promise.all([walk, jump]);
  await play.fails("no_game", "get_game_state");
  assert.equal(await health(play), false);

  const next = play.launch();
  await play.game();
  await play.value("destroy_ai_player");
  assert.deepEqual(next.orders.map(({ action }) => action), ["destroy_ai_player"]);
});

Deno.test("message numbers that start again mean a new run of the game", async () => {
  await using play = await startCasualties();
  const walk = play.fails("unknown_outcome", "move_to", { x: 900, y: 1.5 });
  await play.pass(1);
  Object.assign(play.mod, { seq: 0, current: undefined });
  await play.mod.report();
  assert.match(await walk, /restarted/);
  await play.game("casualties-unknown");
  await play.during(play.value("jump"));
});

Deno.test("a hung game is frozen, with old state marked; a paused one is not", async () => {
  await using play = await startCasualties();
  await play.pass(10, { paused: true });
  assert.equal((await play.value("get_game_state")).stale_seconds, undefined);
  const wake = play.mod.hang();
  await play.pass(7);
  await play.fails("game_frozen", "jump");
  assert.ok((await play.value("get_game_state")).stale_seconds >= 6);
  wake();
  await play.pass(1);
  await play.during(play.value("jump"));
});

Deno.test("a host that finds an earlier one's order running waits for it", async () => {
  await using play = await startCasualties({
    before: (mod) => mod.press("move_to", { x: 14, y: 1.5 }),
  });
  assert.equal((await play.value("status")).games[0].busy_with_other_order, true);
  assert.equal((await play.during(play.value("jump"))).position.x, 14);
});

Deno.test("a leftover poll thread neither starves the mod's POSTs nor spins", async () => {
  await using play = await startCasualties();
  const { mod } = play;
  mod.poll();
  await mod.settle();
  const before = mod.polls;
  mod.world.ai.health = 700;
  mod.report();
  await play.pass(0.2, { paused: true, step: 0.1 });
  assert.equal(play.state().health, 700);
  await play.pass(0.5, { paused: true, step: 0.1 });
  assert.ok(mod.polls - before <= 10, `${mod.polls - before} polls`);
  const created = play.value("create_ai_player");
  await play.pass(2, { paused: true, step: 0.1 });
  await created;
});

Deno.test("with two games on one port nothing is sent, until one has closed", async () => {
  await using play = await startCasualties();
  const first = play.mod;
  await play.pass(3);
  const second = play.launch();
  await play.pass(6);
  assert.match(await play.fails("several_games", "jump"), /two copies/);
  assert.deepEqual([first.orders, second.orders], [[], []]);
  first[Symbol.dispose]();
  await play.pass(15);
  await play.during(play.value("jump"));
  assert.equal(second.orders.length, 1);
});

Deno.test("a build that never sends results is called too old, for as long as it runs", async () => {
  await using play = await startCasualties();
  play.mod[Symbol.dispose]();
  await until(() => !play.core.games.all.length);
  const old = play.launch((mod) => mod.sendsResults = false);
  await play.pass(4);
  const { games, problems } = await play.value("status");
  assert.deepEqual(games, []);
  assert.match(problems.join(), /too old.*install-mod casualties/);
  old[Symbol.dispose]();
  await until(async () => !(await play.value("status")).problems);
});
