import assert from "node:assert/strict";
import { startBridge } from "../../../support/bridge.ts";
import { CasualtiesMod, startCasualties } from "../../../support/casualties_mod.ts";
import { freePort, scratchHome } from "../../../support/home.ts";
import { spawnTagalong } from "../../../support/process.ts";
import { until } from "../../../support/time.ts";

/** The Python server's tools. A star marks what it required. */
const ORIGINAL = {
  move_to: "x* y* arrival_distance pathfind",
  follow: "distance max_ydiff",
  jump: "x hold_seconds",
  wait: "seconds",
  use_item: "item*",
  create_ai_player: "offset_x",
  destroy_ai_player: "",
  heal_ai: "limb* item_id*",
  pick_up_item: "item search_range slot force",
  drop_item: "slot item_id",
  sleep: "",
  send_order: "action* parameters*",
  move_to_player: "arrival_distance pathfind",
  get_game_state: "player",
  get_map_info: "range",
  query_position: "x* y* range",
  search_blocks: "material* x y range limit",
  set_contingency: "rules*",
  update_contingency: "rules*",
  user_interact: "message*",
};

Deno.test("the Python server's 20 tools keep their names and arguments", async () => {
  await using bridge = startBridge();
  const tools = await bridge.connection.tools();
  for (const [name, list] of Object.entries(ORIGINAL)) {
    const tool = tools.find((it) => it.name === name);
    assert.ok(tool, name);
    const { properties = {}, required = [] } = tool.inputSchema;
    const originals = list.split(" ").filter(Boolean);
    for (const it of originals) assert.ok(it.replace("*", "") in properties, `${name} ${it}`);
    for (const it of required) assert.ok(originals.includes(`${it}*`), `${name} requires ${it}`);
    assert.equal(tool.annotations.readOnlyHint, /^(get|query|search)_/.test(name), name);
  }
});

Deno.test("send_order still takes the three arguments that it no longer lists", async () => {
  await using play = await startCasualties();
  const unused = { order_id: "a", pipeline_input: "b", pipeline_output: "c" };
  await play.value("send_order", { action: "destroy_ai_player", parameters: {}, ...unused });
  assert.equal(play.mod.world.ai, undefined);
});

Deno.test("on CU_MCP_HTTP_PORT, with the mod connected, stdout is only JSON-RPC", async () => {
  using home = scratchHome();
  const port = freePort();
  const env = { CU_MCP_HTTP_PORT: String(port) };
  const child = spawnTagalong(["mcp"], { home, port: "", env });
  const stdin = child.stdin.getWriter();
  const send = (message) =>
    stdin.write(new TextEncoder().encode(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`));
  let stdout = "";
  const reading = (async () => {
    for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) stdout += text;
  })();
  using mod = new CasualtiesMod(`http://127.0.0.1:${port}`);
  try {
    const clientInfo = { name: "tests", version: "1" };
    const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo };
    await send({ id: 1, method: "initialize", params });
    await send({ method: "notifications/initialized" });
    const health = () => fetch(`${mod.url}/health`).then((it) => it.json(), () => undefined);
    await until(health);
    mod.poll();
    await until(async () => (await health()).connected);
    await send({ id: 2, method: "tools/call", params: { name: "create_ai_player" } });
    await until(() => stdout.includes('"id":2'));
  } finally {
    await stdin.close();
    await Promise.all([reading, child.stderr.cancel(), child.status]);
  }
  const replies = stdout.trimEnd().split("\n").map((line) => JSON.parse(line));
  assert.ok(replies.every(({ jsonrpc }) => jsonrpc === "2.0"));
  assert.match(replies.find(({ id }) => id === 2).result.content[0].text, /"body":"companion"/);
});
