import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { freePort } from "../support/home.ts";
import { KEY, startMind } from "../support/mind.ts";
import { run } from "../support/model.ts";
import { until } from "../support/time.ts";

const PROVIDERS = {
  "openai-compatible": "/v1/chat/completions",
  openrouter: "/api/v1/chat/completions",
  openai: "/v1/responses",
  anthropic: "/v1/messages",
  google: "/v1beta/models/test-model:generateContent",
};

const failure = (status, message) => ({ status, error: { message }, retryAfter: 0 });

for (const [provider, path] of Object.entries(PROVIDERS)) {
  Deno.test(`the mind through ${provider}`, async (t) => {
    const isKeyed = provider !== "openai-compatible";
    const mock = isKeyed ? { auth: { apiKeys: [KEY] } } : {};
    await using rig = await startMind({ mind: { provider, dollars_per_day: 100 }, mock });
    const { model, game, player, settings: { url } } = rig;
    async function answerTo(...responses) {
      const before = model.requests.length;
      model.respond(...responses);
      game.chat("hello");
      const said = await game.hear();
      await rig.settled();
      assert.equal(model.requests.length - before, responses.length);
      return said;
    }

    await t.step("answers, acts and reports in two calls", async () => {
      model.reply("On my way.", run("move_to", { x: 7, y: 2 }), run("use_item", { item: "torch" }));
      model.reply("Lit.");
      game.chat("light a torch over here");
      assert.equal(await game.hear(), "On my way.");
      const walk = await game.next();
      assert.deepEqual([walk.name, walk.parameters], ["move_to", { x: 7, y: 2 }]);
      assert.equal(walk.order.caller.agent, "mind");
      walk.finish();
      (await game.next()).finish({ burning: true });
      assert.equal(await game.hear(), "Lit.");
      assert.equal(model.requests.length, 2);
      assert.match(model.requests[0].prompt, /NEW Player: "light a torch over here"/);
      assert.match(model.requests[1].prompt, /NEW You ran use_item .* done: {burning=true}/);
      assert.equal(model.mock.getLastRequest().path, path);
    });

    await t.step("a 429 is retried, and the order is sent once", async () => {
      const answer = model.answer("Coming.", run("follow"));
      model.respond(failure(429, "Slow down"), answer);
      game.chat("follow me");
      assert.equal(await game.hear(), "Coming.");
      (await game.next()).order.progress({});
      await rig.settled();
      assert.deepEqual(game.names(), ["move_to", "use_item", "follow"]);
    });

    await t.step("retries are bounded", async () => {
      const said = await answerTo(...Array(3).fill(failure(429, "Slow down")));
      assert.match(said, /too many requests.*again in a minute/);
      assert.equal((await rig.status()).problem, said);
    });

    await t.step("an unknown model, and one without tools", async () => {
      assert.match(
        await answerTo(failure(404, "model 'test-model' not found")),
        /no model "test-model"/,
      );
      assert.match(
        await answerTo(failure(400, "gemma does not support tools")),
        /cannot use tools/,
      );
      assert.match(await answerTo(failure(400, "Your credit balance is too low")), /out of credit/);
    });

    await t.step("an answer that is not JSON", async () => {
      model.mock.setChaos({ malformedRate: 1 });
      game.chat("hello");
      assert.match(await game.hear(), /No answer of a model came .* Check its address/);
      model.mock.clearChaos();
    });

    await t.step("malformed tool calls run nothing, and end in advice", async () => {
      const nameless = model.answer("Sure.", run("wait", { seconds: 1 }), [
        "run_command",
        "{not json",
      ]);
      const asText = model.answer('<tool_call>{"name": "follow"}</tool_call>');
      assert.match(await answerTo(nameless, asText, model.answer("")), /better with tools/);
      assert.match(model.requests.at(-1).prompt, /NEW Player: "hello"[^]*tool call as text/);
      assert.equal(game.sent.length, 3);
    });

    await t.step("the next good answer clears the problem", async () => {
      assert.equal(await answerTo(model.answer("<think>hm</think>Hello!")), "Hello!");
      assert.equal((await rig.status()).problem, undefined);
    });

    await t.step({
      name: "a key is shown nowhere, even by a server that quotes it",
      ignore: !isKeyed,
      async fn() {
        assert.match(await answerTo(failure(400, `Odd header: ${KEY}`)), /Odd header: \[key\]/);
        await player.value("mind.set_key", { provider, url, key: `${KEY}-wrong` });
        game.chat("hello");
        assert.match(await game.hear(), /key was refused.*dashboard/);
        const commands = [
          "mind.status",
          "mind.providers",
          "mind.conversation",
          "get_events",
          "get_journal",
          "status",
        ];
        const shown = await Promise.all(commands.map((name) => player.value(name)));
        const config = Deno.readTextFileSync(join(rig.home.path, "config.jsonc"));
        assert.ok(!JSON.stringify([shown, config, model.requests]).includes(KEY));
        const { mode } = Deno.statSync(join(rig.home.path, "state/mind_keys.json"));
        if (Deno.build.os !== "windows") assert.equal(mode & 0o777, 0o600);
      },
    });
  });
}

Deno.test("a server that is down, drops the line or hangs is named", async () => {
  async function complaint(mind, prepare = () => {}) {
    await using rig = await startMind({ mind });
    const finish = prepare(rig.model);
    rig.game.chat("hello");
    const said = await rig.game.hear();
    if (typeof finish === "function") finish("Too late.");
    return said;
  }
  const [down, dropped, broken, hung] = await Promise.all([
    complaint({ url: `http://127.0.0.1:${freePort()}/v1` }),
    complaint({}, ({ mock }) => mock.setChaos({ disconnectRate: 1 })),
    complaint({}, ({ mock }) => mock.setChaos({ dropRate: 1 })),
    complaint({ timeout_seconds: 0.2 }, (model) => model.replyLater()),
  ]);
  assert.match(down, /cannot reach the server at http:.*Check that it is running/);
  assert.match(dropped, /cannot reach/);
  assert.match(broken, /trouble at the server/);
  assert.match(hung, /No answer came .* in 0.2 seconds/);
});

Deno.test("a key goes only to the address that it was given for", async () => {
  await using rig = await startMind({ mind: { provider: "anthropic" } });
  const keys = [];
  await using other = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    keys.push(request.headers.get("x-api-key") ?? request.headers.get("authorization"));
    return Response.redirect(`${rig.model.url}/messages`, 307);
  });
  const moved = { url: `http://127.0.0.1:${other.addr.port}/v1`, model: "m" };

  await rig.player.value("mind.save", { ...moved, provider: "anthropic" });
  rig.game.chat("hello");
  assert.match(await rig.game.hear(), /A key is needed/);
  await rig.player.fails("failed", "mind.test", { ...moved, provider: "openai-compatible" });
  assert.deepEqual(keys, [null]);

  await rig.player.value("mind.set_key", {
    provider: "anthropic",
    url: moved.url,
    key: "second-key",
  });
  rig.game.chat("hello");
  assert.match(await rig.game.hear(), /HTTP 307/);
  assert.deepEqual(rig.model.mock.getRequests(), []);
});

Deno.test("a plain local server is reached by name, and may stall midway", async () => {
  const heads = [];
  await using server = createServer((request, response) => {
    heads.push(request);
    if (heads.length > 1) return void response.write("{");
    response.end(JSON.stringify({ choices: [{ message: { role: "assistant", content: "Hi." } }] }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  await using rig = await startMind({ mind: { url: `http://localhost:${server.address().port}` } });
  rig.game.chat("hello");
  assert.equal(await rig.game.hear(), "Hi.");
  assert.equal(heads[0].url, "/v1/chat/completions");
  assert.ok(heads[0].headers["content-length"] > 1000);
  assert.ok((await rig.status()).today.input_tokens > 250);

  rig.game.chat("hello again");
  await until(() => heads.length === 2);
  await rig.player.value("stop");
  await until(() => heads[1].socket.destroyed);
});
