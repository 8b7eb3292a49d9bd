import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { SERVER } from "../../mind/settings.ts";
import { startBridge } from "../support/bridge.ts";
import { freePort } from "../support/home.ts";
import { addTalker, KEY, startMind } from "../support/mind.ts";
import { run, startModel } from "../support/model.ts";
import { until } from "../support/time.ts";

function serve(handler) {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, handler);
  return Object.assign(server, { url: `http://127.0.0.1:${server.addr.port}` });
}

Deno.test("from no mind to a first answer and back, with the config's comments kept", async () => {
  await using model = await startModel();
  await using stranger = serve(() => new Response("<html>"));
  await using bridge = startBridge({
    files: { "config.jsonc": '\uFEFF{\r\n  // Mine\r\n  "allow": [],\r\n}\r\n' },
  });
  const player = bridge.connect({ player: true });
  const game = addTalker(bridge.core);
  const config = () => Deno.readTextFileSync(join(bridge.home.path, "config.jsonc"));
  assert.equal((await player.value("mind.status")).activity, "off");
  await player.fails("unsupported", "ask_mind", { message: "hello" });
  game.chat("said before there was a mind");

  Deno.env.set("TAGALONG_MODEL_PORTS", [freePort(), stranger.addr.port, model.port].join());
  const [{ url, models }, ...others] = await player.value("mind.find_servers");
  assert.deepEqual([url, others], [model.url, []]);
  const choice = { provider: "openai-compatible", url, model: models[0] };
  model.reply("I cannot wave.");
  assert.match(await player.fails("failed", "mind.test", choice), /cannot use tools/);
  model.reply("", run("wave"));
  assert.ok((await player.value("mind.test", choice)).seconds >= 0);

  await player.value("mind.save", { ...choice, calls_per_hour: 50 });
  await player.value("mind.save", { ...choice, model: "other" });
  const { settings, activity } = await player.value("mind.status");
  assert.deepEqual([activity, settings.model, settings.calls_per_hour, settings.dollars_per_day], [
    "idle",
    "other",
    50,
    1,
  ]);
  model.reply("Hello!");
  game.chat("hello");
  assert.equal(await game.hear(), "Hello!");
  assert.doesNotMatch(model.requests.at(-1).prompt, /said before/);

  await player.value("mind.turn_off");
  assert.equal((await player.value("mind.status")).activity, "off");
  assert.match(config(), /^\uFEFF?{\r\n {2}\/\/ Mine\r\n.*"calls_per_hour": 50.*"enabled": false/s);
  await player.fails("unsupported", "ask_mind", { message: "hello" });
  await player.value("mind.turn_on");
  const again = await player.value("mind.status");
  assert.deepEqual([again.activity, again.settings], ["idle", { ...settings, enabled: true }]);
  for (
    const { name } of bridge.core.commands.all.filter(({ name }) => /^(mind|memory)\./.test(name))
  ) {
    assert.notEqual((await bridge.call(name, {})).error, undefined, name);
  }
  await bridge.fails("forbidden", "mind.save", choice);
});

Deno.test("a faulty entry is named, and a key typed into it is not repeated", async () => {
  const faults = [
    [{ provider: "openai-compatible", model: "m" }, /url.*is needed/],
    [{ provider: "openai", model: "m", api_key: KEY }, /api_key/],
    [
      { provider: "google", model: "m", url: `http://127.0.0.1:1/v1?key=${KEY}` },
      /with no key in it/,
    ],
    [{ provider: "openai", model: "m", dollars_per_day: -1 }, /dollars_per_day/],
  ];
  for (const [mind, expected] of faults) {
    await using bridge = startBridge();
    const player = bridge.connect({ player: true });
    bridge.home.write("config.jsonc", { mind });
    const [problem] = await until(async () => (await player.value("status")).problems);
    assert.match(problem, expected);
    assert.ok(!problem.includes(KEY), problem);
  }
});

Deno.test("each provider's models are listed, with its own kind of header", async () => {
  await using bridge = startBridge();
  const player = bridge.connect({ player: true });
  await using server = serve(({ headers }) => {
    if (headers.get("x-goog-api-key") === KEY) {
      return Response.json({
        models: [
          { name: "models/gemini", supportedGenerationMethods: ["generateContent"] },
          { name: "models/veo", supportedGenerationMethods: ["predict"] },
        ],
      });
    }
    if (headers.get("x-api-key") === KEY && headers.has("anthropic-version")) {
      return Response.json({ data: [{ id: "claude" }] });
    }
    if (headers.get("authorization") !== `Bearer ${KEY}`) return new Response("", { status: 401 });
    return Response.json({
      data: [
        { id: "able", supported_parameters: ["tools"] },
        { id: "toolless", supported_parameters: [] },
        { id: "text-embedding-3" },
      ],
    });
  });
  const url = `${server.url}/v1`;
  assert.match(
    await player.fails("failed", "mind.list_models", { provider: "openai", url }),
    /key is needed/,
  );
  assert.doesNotMatch(
    await player.fails("bad_arguments", "mind.set_key", {
      provider: "openai",
      url,
      key: `${KEY} é`,
    }),
    /sk-/,
  );
  await player.value("mind.set_key", { provider: "openai", url: `${url}/`, key: ` ${KEY}\r\n` });
  for (
    const [provider, model] of Object.entries({
      google: "gemini",
      anthropic: "claude",
      openrouter: "able",
    })
  ) {
    assert.deepEqual(await player.value("mind.list_models", { provider, url }), [model]);
  }
  for (const { notice } of await player.value("mind.providers")) {
    assert.match(notice, /chat, the game's state/);
  }
});

Deno.test("OpenRouter's sign-in proves its challenge, stores the key and closes its listener", async () => {
  await using bridge = startBridge();
  const player = bridge.connect({ player: true });
  let challenge;
  await using openRouter = serve(async (request) => {
    if (request.method === "GET") {
      return Response.json({ data: [{ id: request.headers.get("authorization") }] });
    }
    const { code, code_verifier } = await request.json();
    const isProved = createHash("sha256").update(code_verifier).digest("base64url") === challenge;
    const isRight = request.url.endsWith("/api/v1/auth/keys") && code === "granted" && isProved;
    return isRight ? Response.json({ key: KEY }) : new Response("", { status: 403 });
  });
  const url = `${openRouter.url}/api/v1`;
  async function begin() {
    const page = new URL((await player.value("mind.sign_in", { url })).url);
    assert.equal(page.pathname, "/auth");
    challenge = page.searchParams.get("code_challenge");
    return page.searchParams.get("callback_url").replace("localhost", "127.0.0.1");
  }
  const visit = async (address) => await (await fetch(address)).text();

  assert.match(await visit(`${await begin()}?code=expired`), /failed/);
  assert.match(await player.fails("failed", "mind.await_sign_in"), /HTTP 403/);
  const callback = await begin();
  assert.equal(await visit(new URL("/favicon.ico", callback)), "Not found.");
  assert.match(await visit(`${callback}?code=granted`), /signed in/);
  await player.value("mind.await_sign_in");
  assert.deepEqual(await player.value("mind.list_models", { provider: "openrouter", url }), [
    `Bearer ${KEY}`,
  ]);
  await until(() => visit(callback).then(() => false, () => true));
});

Deno.test("persona.md gives the character, however it was saved", async () => {
  await using rig = await startMind({
    files: { "Persona.md.txt": "\uFEFFYou are a pirate.\r\nArr.\r\n" },
  });
  const { player, model, game, home } = rig;
  game.chat("hello");
  assert.match((await model.next()).instructions, /\nYou are a pirate\.\nArr\.\n/);
  home.write("Persona.md.txt", "x".repeat(2000));
  assert.match(await until(async () => (await rig.status()).problem), /Shorten it to 1500/);
  assert.match((await player.value("mind.persona")).text, /pirate/);
  await player.value("mind.save_persona", { text: "" });
  assert.equal((await player.value("mind.persona")).isDefault, true);
  assert.equal((await rig.status()).problem, undefined);
});

Deno.test("a message that no AI has had is answered, once, when the mind is set up", async () => {
  await using model = await startModel();
  await using bridge = startBridge();
  const player = bridge.connect({ player: true });
  const game = addTalker(bridge.core);
  await player.value("send_message", { to: "*", content: "An app had this" });
  await bridge.call("status");
  await player.value("send_message", { to: "ai", content: "For the app alone" });
  await player.value("send_message", { to: "*", content: "Anyone there?" });
  model.reply("Here now.");
  await player.value("mind.save", { provider: "openai-compatible", url: model.url, model: "m" });
  assert.equal(await game.hear(), "Here now.");
  await player.value("mind.turn_off");
  await player.value("mind.turn_on");
  const heard = (await player.value("mind.conversation")).filter(({ kind }) => kind === "owner");
  assert.deepEqual(heard.map(({ text }) => text), ["Anyone there?"]);
});

Deno.test("an address with no scheme is unencrypted only near home", () => {
  for (const text of ["localhost:11434", "127.0.0.1:1234/v1", "192.168.1.5:8080", "pc.local"]) {
    assert.equal(SERVER.url.parse(text), `http://${text}`);
  }
  for (const text of ["models.example/v1", "10.0.0.1.example", "203.0.113.5"]) {
    assert.equal(SERVER.url.parse(text), `https://${text}`);
  }
  for (const text of ["ftp://pc", "me:key@pc"]) assert.ok(!SERVER.url.safeParse(text).success);
});
