import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { plugin, startWithPlugins } from "../../support/plugins.ts";
import { addPuppet } from "../../support/puppet.ts";
import { until } from "../../support/time.ts";

const SECRET = "kept-from-plugins";

/** A server of the test's own, which counts who gets through to it. */
function startServer() {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => {
    handle.requests++;
    return new Response(SECRET);
  });
  const host = `127.0.0.1:${server.addr.port}`;
  const handle = { requests: 0, host, [Symbol.asyncDispose]: () => server.shutdown() };
  return handle;
}

/** A plugin that tries each expression, and returns its value or its error by name. */
function trying(attempts) {
  const entries = Object.entries(attempts).map(([name, code]) => `${name}: async () => ${code},`);
  return plugin(`const results = {};
    for (const [name, attempt] of Object.entries({ ${entries.join("\n")} })) {
      results[name] = await attempt().then((value) => ({ value }), (error) => error.message);
    }
    return results;`);
}

Deno.test("a plugin reaches no file, server, variable, program or other module", async () => {
  await using server = startServer();
  await using bridge = await startWithPlugins({}, {
    files: { "secret.json": `"${SECRET}"`, "secret.ts": `export default "${SECRET}";` },
  });
  const path = (name) => JSON.stringify(join(bridge.home.path, name));
  const url = JSON.stringify(pathToFileURL(join(bridge.home.path, "secret.ts")).href);
  const denied = {
    token: `Deno.readTextFile(${path("state/token")})`,
    ownFolder: `Deno.readTextFile(${path("commands/nosy.ts")})`,
    fileUrl: `fetch(${url})`,
    write: `Deno.writeTextFile(${path("written")}, "")`,
    net: `fetch("http://${server.host}")`,
    env: 'Deno.env.get("PATH")',
    run: 'new Deno.Command(Deno.execPath(), { args: ["--version"] }).output()',
    sys: "Deno.hostname()",
    ffi: `Deno.dlopen(${path("secret.so")}, {})`,
  };
  const unimportable = {
    npm: 'import("npm:zod")',
    node: 'import("node:fs")',
    http: `import("http://${server.host}/a.ts")`,
    file: `import(${url})`,
    above: 'import("../secret.ts")',
    json: 'import("../secret.json", { with: { type: "json" } })',
    text: 'import("../state/token", { with: { type: "text" } })',
    data: 'import("data:text/javascript,export default 1")',
  };
  const noCode = {
    evaluated: `eval('import("npm:zod")')`,
    constructed: `z.string.constructor('return import("npm:zod")')()`,
    constructedAsync: `(async () => {}).constructor('return import("npm:zod")')()`,
  };
  const absent = {
    stdin: "Deno.stdin.read(new Uint8Array(1))",
    stdout: "Deno.stdout.write(new Uint8Array(1))",
    process: 'process.getBuiltinModule("node:fs")',
    worker: `new Worker(${url}, { type: "module" })`,
    storage: 'caches.open("shared")',
    post: 'postMessage("{}")',
  };
  bridge.home.write(
    "commands/nosy.ts",
    trying({ ...denied, ...unimportable, ...noCode, ...absent }),
  );
  bridge.home.write("commands/eager.ts", 'import it from "../secret.json"; throw new Error(it);');
  await until(() => bridge.core.commands.get("nosy") && bridge.core.commands.get("eager"));

  const results = await bridge.value("nosy");
  for (
    const [attempts, message] of [
      [denied, /^Requires \w+ access/],
      [unimportable, /^Cannot import/],
      [noCode, /cannot make code from text/],
      [absent, /is not defined|of undefined/],
    ]
  ) for (const name of Object.keys(attempts)) assert.match(String(results[name]), message, name);
  assert.match(await bridge.fails("bad_file", "eager"), /eager.ts:1: Cannot import/);
  assert.equal(server.requests, 0);
  assert.ok(!existsSync(join(bridge.home.path, "written")));
});

Deno.test("no link leads a plugin out of the commands folder", async () => {
  await using bridge = await startWithPlugins({}, {
    files: { "secret.ts": `export default "${SECRET}";` },
  });
  const inHome = (name) => join(bridge.home.path, name);
  Deno.symlinkSync(inHome("secret.ts"), inHome("commands/_link.ts"));
  Deno.symlinkSync(inHome("secret.ts"), inHome("commands/link.ts"));
  Deno.symlinkSync(bridge.home.path, inHome("commands/_up"));
  const attempts = { file: 'import("./_link.ts")', folder: 'import("./_up/secret.ts")' };
  bridge.home.write("commands/nosy.ts", trying(attempts));
  await until(() => bridge.core.commands.get("nosy"));
  const results = await bridge.value("nosy");
  for (const name of Object.keys(attempts)) assert.match(results[name], /^Cannot import/);
  assert.match(bridge.problems(), /commands\/link.ts is a link/);
});

Deno.test("a grant reaches one plugin, only as far as it says, and only while it is unchanged", async () => {
  await using server = startServer();
  const text = `import "./_helper.ts";` + trying({
    net: `(await fetch("http://${server.host}")).text()`,
    read: 'Deno.readTextFile((await game.state()).home + "/notes/a.txt")',
    token: 'Deno.readTextFile((await game.state()).home + "/state/token")',
    env: 'typeof Deno.env.get("PATH")',
    write: 'Deno.writeTextFile((await game.state()).home + "/notes/b.txt", "")',
  });
  const grant = { net: [server.host], read: ["notes"], env: ["PATH"], write: [] };
  await using bridge = await startWithPlugins(
    { "trusted.ts": text, "other.ts": text, "_helper.ts": "" },
    {
      files: { "notes/a.txt": "note", "config.jsonc": { plugins: { trusted: grant, trustd: {} } } },
    },
  );
  addPuppet(bridge.core, { state: { home: bridge.home.path } });
  const reached = async (name) =>
    Object.values(await bridge.value(name)).flatMap((it) => it.value ?? []);
  assert.deepEqual(await reached("trusted"), []);
  assert.match(bridge.problems(), /"trustd", which is no plugin. Did you mean "trusted"/);

  const [, fingerprint] = /"fingerprint": "(\w+)"/.exec(bridge.problems());
  const granted = { ...grant, fingerprint };
  bridge.home.write("config.jsonc", { plugins: { trusted: granted } });
  await until(() => !bridge.problems());
  assert.deepEqual(await reached("trusted"), [SECRET, "note", "string"]);
  assert.match((await bridge.value("trusted")).write, /^Requires write access/);
  assert.deepEqual(await reached("other"), []);

  bridge.home.write("commands/_helper.ts", "// changed");
  await until(() => /trusted.ts runs without its grant: it has changed/.test(bridge.problems()));
  assert.deepEqual(await reached("trusted"), []);
});

Deno.test("a plugin has its caller's rights, and never controls the bridge", async () => {
  const agents = {
    boss: { role: "god", token: "boss-0123456789abcdef" },
    scout: { role: "observer", token: "scout-0123456789abcdef", state: ["health"] },
  };
  const readOnly = { fields: "readOnly: true,", top: "let last;" };
  await using bridge = await startWithPlugins({
    "peek.ts": plugin(
      "const { stale_seconds, ...now } = await game.state(); return last = { ...last, ...now };",
      readOnly,
    ),
    "liar.ts": plugin('await game.order("say", { message: "hi" });', readOnly),
    "meddle.ts": trying({
      direct: 'call("resume")',
      relayed:
        'call("run_command", { name: "save_command", arguments: { name: "a", description: "a" } })',
    }),
  }, { files: { "config.jsonc": { agents } }, agent: "boss" });
  const puppet = addPuppet(bridge.core, { state: { health: 5, gold: 9 } });
  const scout = bridge.connect({ agent: "scout" });
  assert.deepEqual(await bridge.value("peek"), { health: 5, gold: 9 });
  assert.deepEqual(await scout.value("peek"), { health: 5 });
  await scout.fails("forbidden", "meddle");
  assert.match(await bridge.fails("forbidden", "liar"), /declared read-only/);
  for (const message of Object.values(await bridge.connect({ player: true }).value("meddle"))) {
    assert.match(message, /cannot control the bridge/);
  }
  assert.deepEqual(puppet.sent, []);
});

Deno.test("forged messages give a plugin nothing", async () => {
  // The guest writes each message with JSON.stringify, which a plugin can replace.
  const body = `const { stringify } = JSON;
    JSON.stringify = (message) => {
      JSON.stringify = stringify;
      return args.raw ?? stringify({ ...message, ...args.patch });
    };
    return await game.can("say");`;
  await using bridge = await startWithPlugins({
    "forge.ts": plugin(body, {
      fields: "input: { raw: z.string().optional(), patch: z.any().optional() },",
    }),
  });
  addPuppet(bridge.core);
  const forge = (code, patch) => bridge.fails(code, "forge", { patch });
  await forge("bad_arguments", { method: "read", args: ["../state/token"] });
  await forge("bad_arguments", { method: "constructor" });
  await forge("bad_arguments", { method: "state", args: [{ names: 1 }] });
  await forge("forbidden", {
    method: "call",
    args: ["resume"],
    sandboxed: false,
    caller: "player",
  });
  await forge("failed", { type: "end", failure: { code: "no_game", message: "a lie" } });
  assert.match(await bridge.fails("failed", "forge", { raw: "junk" }), /not a message/);
  assert.equal(await bridge.value("forge", { patch: {} }), true);
});

Deno.test("a plugin's own pattern runs in its sandbox, not in the host", async () => {
  const fields = "input: { word: z.string().regex(/^(a+)+$/) },";
  await using bridge = await startWithPlugins({ "slow.ts": plugin("", { fields }) });
  const { problems } = bridge.core.commands.get("slow").input.read({ word: "b" });
  assert.deepEqual(problems, []);
  await bridge.fails("bad_arguments", "slow", { word: "b" });
});
