// Whatever comes in is read, or refused with a code of ours; and no prototype is touched.
import * as fc from "fast-check";
import assert from "node:assert/strict";
import { readConfig } from "../../app/host/settings.ts";
import { HEADER } from "../../contingency/record.ts";
import { Replay } from "../../contingency/replay.ts";
import { Rule } from "../../contingency/rule.ts";
import { TagalongError } from "../../lib/errors.ts";
import { JsoncFile } from "../../lib/jsonc.ts";
import { readArguments, schemaReader } from "../../lib/validate.ts";
import { startBridge } from "../support/bridge.ts";
import { scratchHome } from "../support/home.ts";
import { ACTIONS } from "../support/puppet.ts";

/** `FUZZ_RUNS=100000` searches further. */
const RUNS = { seed: 9, numRuns: Number(Deno.env.get("FUZZ_RUNS") ?? 500) };
const TRAPS = ["__proto__", "constructor", "prototype", "toString", "", "%", "a/b~", "\ud800"];

/** JSON text, since only parsing makes `__proto__` a key. Its keys and strings are often `words`. */
function jsonOf(words) {
  const word = fc.constantFrom(...words, ...words, ...TRAPS).map((it) => JSON.stringify(it));
  const atom = fc.constantFrom("null", "true", "0", "-1", "1.5", "1e999", '"1"', '"[1]"', '"{}"');
  return fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 4 }, atom, word, tie("object"), tie("object"), tie("list")),
    list: fc.array(tie("value"), { maxLength: 3 }).map((items) => `[${items}]`),
    object: fc.array(fc.tuple(word, tie("value")), { maxLength: 3 })
      .map((pairs) => `{${pairs.map((pair) => pair.join(":"))}}`),
  }));
}

/** Every key that a schema names, at any depth. */
function wordsOf(schema) {
  return [...new Set(["x", ...JSON.stringify(schema).match(/(?<=")\w+(?=":\{)/g)])];
}

function readOrRefused(code, read) {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof TagalongError) || error.code !== code) throw error;
  }
}

function fuzz(name, test) {
  Deno.test(name, async () => {
    const members = () => [Object, Object.prototype, Array.prototype].map(Reflect.ownKeys);
    const before = members();
    await test();
    assert.deepEqual(members(), before);
  });
}

fuzz("JSONC is read as JSON would be, or refused with its place", () => {
  const anything = { read: (value) => ({ value, problems: [] }) };
  const noise = fc.constantFrom(...'{}[],:"\\\r\n\0\ufeff', "/*", "*/", "//", "", "", "", "", "");
  fc.assert(
    fc.property(jsonOf(["a", "b"]).value, fc.nat(), fc.array(noise), (json, at, inserted) => {
      const text = json.slice(0, at % json.length) + inserted.join("") +
        json.slice(at % json.length);
      try {
        const value = new JsoncFile("f", text).read(anything);
        if (text === json) assert.equal(JSON.stringify(value), JSON.stringify(JSON.parse(json)));
      } catch (error) {
        assert.match(error.message, text === json ? /given twice/ : /^f:\d+:\d+: /);
      }
    }),
    RUNS,
  );
});

fuzz("any config is read, or refused as a bad file", () => {
  using home = scratchHome();
  const words = "games allow tools pin plugins agents turns order listen role token state".split(
    " ",
  );
  fc.assert(
    fc.property(jsonOf(words).object, (text) => {
      home.write("config.jsonc", text);
      readOrRefused("bad_file", () => readConfig(home.path));
    }),
    RUNS,
  );
});

fuzz("any good config is read as it was meant, however it is laid out", () => {
  using home = scratchHome();
  const name = fc.stringMatching(/^[a-z]{1,8}$/).filter((it) => it !== "player");
  const agent = fc.record({ role: fc.constantFrom("god", "observer"), games: fc.array(name) });
  const config = fc.record({
    allow: fc.array(name),
    agents: fc.dictionary(name, agent, { minKeys: 1 }).map((agents) =>
      Object.fromEntries(
        Object.entries(agents).map(([id, it]) => [id, { ...it, token: id.padEnd(16, "-") }]),
      )
    ),
  });
  const gap = fc.constantFrom("\n", "\r\n", " // a comment\n", " /* } */\n");
  fc.assert(
    fc.property(config, gap, fc.constantFrom("", "\ufeff"), (meant, gap, mark) => {
      home.write("config.jsonc", mark + JSON.stringify(meant, null, 1).replaceAll("\n", gap));
      const { allow, agents } = readConfig(home.path);
      assert.deepEqual({ allow, agents }, { ...meant });
    }),
    RUNS,
  );
});

fuzz("any arguments for any command are converted, or refused as bad", async () => {
  await using bridge = startBridge();
  const readers = [
    ...bridge.core.commands.all.map(({ input }) => input),
    ...ACTIONS.map(({ schema }) => schemaReader(schema)),
    schemaReader({ type: "object", properties: {}, additionalProperties: { type: "number" } }),
  ];
  const calls = readers.map((it) => fc.tuple(fc.constant(it), jsonOf(wordsOf(it.schema)).object));
  fc.assert(
    fc.property(fc.oneof(...calls), ([reader, text]) => {
      readOrRefused("bad_arguments", () => readArguments(reader, "it", JSON.parse(text)));
    }),
    { ...RUNS, numRuns: RUNS.numRuns * 5 },
  );
});

fuzz("whatever schema a mod declares, its action is listed, and run or refused", async () => {
  await using bridge = startBridge();
  await bridge.connect({ player: true }).value("load_dashboard");
  const player = bridge.connect({ player: true });
  const keywords = "type properties required items anyOf enum pattern $ref string array x";
  const { value, object } = jsonOf(keywords.split(" "));
  const link = { kind: "any", send: () => Promise.resolve() };
  await fc.assert(
    fc.asyncProperty(object, value, async (schema, x) => {
      const actions = [{ name: "odd_one", description: "", schema: JSON.parse(schema) }];
      const game = bridge.core.games.add({ name: "g", link, actions });
      assert.match(await bridge.value("list_commands", { query: "odd" }), /odd_one\(/);
      assert.equal((await player.value("dashboard.choices")).at(-1).name, "odd_one");
      const parameters = { x: JSON.parse(x) };
      const { error } = await bridge.call("send_order", { action: "odd_one", parameters });
      assert.equal(error?.code ?? "bad_arguments", "bad_arguments", error?.message);
      game.leave("the next one comes");
    }),
    RUNS,
  );
});

fuzz("no message on the attach socket is obeyed before the token, or harms the host", async () => {
  await using bridge = startBridge();
  const { value } = jsonOf(["agent", "player", "game", "token", "status"]);
  const type = fc.constantFrom("join", "tools", "call", "cancel");
  const message = fc.oneof(
    value,
    fc.string(),
    fc.tuple(type, value, value).map(([type, a, b]) =>
      `{"type":"${type}","id":${a},"name":${b},"args":${a},"token":${b},"game":${b}}`
    ),
  );
  await fc.assert(
    fc.asyncProperty(fc.option(value), fc.array(message), async (claim, messages) => {
      const socket = new WebSocket(`ws://127.0.0.1:${bridge.port}/attach`);
      const heard = [];
      socket.onmessage = ({ data }) => {
        if (heard.push(JSON.parse(data)) > 1) return heard.at(-1).id === "last" && socket.close();
        if (claim) socket.send(`{"type":"join","token":"${bridge.host.token}","claim":${claim}}`);
        for (const it of [...messages, '{"type":"tools","id":"last"}']) socket.send(it);
      };
      await new Promise((resolve) => socket.onclose = resolve);
      if (!claim) assert.ok(heard.slice(1).every(({ type }) => type === "error"));
    }),
    { ...RUNS, numRuns: RUNS.numRuns / 5 },
  );
  await bridge.value("status");
});

fuzz("any recording is played to its end", async () => {
  await using bridge = startBridge();
  const rules = ["health < 1", "event('x')", "true"].map((condition, i) =>
    new Rule({ name: `r${i}`, condition, action: "use_item", parameters: { item: "a" } }, {})
  );
  const { value, object } = jsonOf(["health", "body", "type", "properties", "item", "anyOf", "x"]);
  const ms = fc.constantFrom(0, 1, 6000, 1e12, 1e300);
  const line = fc.oneof(
    value,
    fc.constant(HEADER),
    fc.tuple(
      ms,
      fc.oneof(
        object.map((it) => `"state":${it}`),
        object.map((it) => `"event":"x","data":${it}`),
        fc.oneof(object, fc.constant(JSON.stringify(ACTIONS[2].schema))).map((it) =>
          `"offers":{"names":["health"],"actions":[{"name":"use_item","description":"","schema":${it}}]}`
        ),
      ),
    ).map(([ms, rest]) => `{"ms":${ms},"game":"g",${rest}}`),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(line), async (lines) => {
      let findings = 0;
      const found = () => assert.ok(++findings < 1000, "it does not end");
      await new Replay(bridge.core, rules, found).play([HEADER, ...lines]);
      for (const game of bridge.core.games.all) game.leave("the recording ended");
    }),
    RUNS,
  );
});

fuzz("a host starts on any stored state, or names the file that it cannot use", async () => {
  const file = fc.constantFrom("holds", "rules", "firings", "plugins");
  const { value } = jsonOf(["agent", "everyone", "name", "condition", "count", "time"]);
  await fc.assert(
    fc.asyncProperty(file, value, async (name, text) => {
      using home = scratchHome({
        "state/token": "t",
        [`state/${name}.json`]: `{"format":1,"${name}":${text}}`,
      });
      await using bridge = readOrRefused("storage", () => startBridge({ home }));
      await bridge?.value("status");
    }),
    { ...RUNS, numRuns: RUNS.numRuns / 10 },
  );
});
