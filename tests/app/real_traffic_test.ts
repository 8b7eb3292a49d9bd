// What real clients and mods send, and what model APIs take.
import assert from "node:assert/strict";
import { startBridge } from "../support/bridge.ts";
import { noisyPng, PICTURE } from "../support/pictures.ts";
import { startMcp } from "../support/process.ts";
import { RawMod } from "../support/raw_mod.ts";

const ID = "90071992547409931";

async function playing(options, hello) {
  const bridge = startBridge(options);
  const mod = await RawMod.connect(bridge.url, hello);
  using _alive = mod.staysAlive();
  const ai = await startMcp(bridge);
  /** Answers a call's order with JSON that is written as given. */
  async function answer(call, result) {
    const { id } = await mod.take();
    const line = mod.line("order_result", { id, success: true, result: "RESULT" });
    await mod.post(line.replace('"RESULT"', () => result));
    return await call;
  }
  const close = () => ai.client.close().then(() => bridge[Symbol.asyncDispose]());
  return { bridge, mod, ai, answer, [Symbol.asyncDispose]: close };
}

Deno.test("Gemini CLI's own key is dropped, a mistyped one is not, and the client is known", async () => {
  await using play = await playing();
  await play.ai.text("stop", { wait_for_previous: true });
  assert.ok((await play.ai.call("stop", { wait_for_previus: true })).isError);
  const titles = [...play.bridge.core.callers].flatMap(({ client }) => client?.title ?? []);
  assert.deepEqual(titles, ["tests"]);
});

Deno.test("a long id keeps its digits, in both directions", async () => {
  const schema = { properties: { id: { type: "integer" } } };
  await using play = await playing({}, { actions: [{ name: "pick", schema }] });
  const pick = (id) => play.ai.call("run_command", { name: "pick", arguments: { id } });
  assert.match((await pick(Number(ID))).content[0].text, /loses digits. Put it in quotes/);

  const call = pick(ID);
  const line = await (await fetch(`${play.bridge.url}/poll?${play.mod.query}`)).text();
  assert.ok(line.includes(`"parameters":{"id":${ID}}`), line);
  const { content } = await play.answer(call, `{"id": ${ID}, "x": 1.5}`);
  assert.deepEqual(JSON.parse(content[0].text), { id: ID, x: 1.5 });
});

Deno.test("a result that is not quite JSON ends its order, and the queue goes on", async () => {
  await using play = await playing();
  const wait = () => play.ai.call("wait", {});
  const odd = await play.answer(wait(), '[nan, -inf, -nan(ind), Infinity, "nan"]');
  assert.equal(odd.content[0].text, '[null,null,null,null,"nan"]');
  assert.match((await play.answer(wait(), "{oops")).content[0].text, /^\[unknown_outcome\]/);
  assert.equal((await play.answer(wait(), "1")).content[0].text, "1");
});

Deno.test("no picture or text is returned that a model's API would refuse", async () => {
  await using play = await playing();
  const shoot = async (mime_type, data) =>
    (await play.answer(
      play.ai.call("screenshot", {}),
      JSON.stringify({ image: { mime_type, data } }),
    )).content;
  assert.equal((await shoot("image/jpeg", PICTURE))[1].mimeType, "image/png");
  assert.ok((await shoot("image/png", noisyPng(1000, 900).toBase64()))[1].data.length < 1_000_000);
  for (const data of ["", "AAAA"]) {
    const [text, ...pictures] = await shoot("image/png", data);
    assert.deepEqual([Object.keys(JSON.parse(text.text)), pictures], [["picture_left_out"], []]);
  }
  for (const [result, shown] of [['""', "done"], ['" \\n"', "done"], ['"a\\ud83d"', "a\ufffd"]]) {
    assert.equal((await play.answer(play.ai.call("wait", {}), result)).content[0].text, shown);
  }
});

Deno.test("no tool is listed that a model's API would refuse", async () => {
  const properties = {
    "größe[0]": { type: "number" },
    level: { type: "integer", enum: [1, 2] },
    name: { type: "string", pattern: "(?P<a>x)", description: "half \ud83d" },
  };
  const actions = [{ name: "odd", description: "", schema: { properties } }];
  const files = { "config.jsonc": { tools: { pin: { raw: ["odd"] } } } };
  await using play = await playing({ files }, { actions });
  const { tools } = await play.ai.client.listTools();
  const { description, inputSchema } = tools.find(({ name }) => name === "odd");
  assert.ok(description);
  assert.deepEqual(inputSchema.properties, {
    level: { type: "integer", description: "One of: 1, 2" },
    name: { type: "string", description: "half \ufffd Pattern: (?P<a>x)" },
  });
});
