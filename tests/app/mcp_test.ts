import assert from "node:assert/strict";
import { freePort, scratchHome } from "../support/home.ts";
import { startMcp } from "../support/process.ts";
import { RawMod } from "../support/raw_mod.ts";
import { until } from "../support/time.ts";

for (const revision of ["2025", "2026"]) {
  Deno.test(`a ${revision} client orders, hears progress and cancels over stdio`, async () => {
    using home = scratchHome();
    const port = freePort();
    await using ai = await startMcp({ home, port, revision });
    const { tools } = await ai.client.listTools();
    assert.ok(tools.length <= 32 && JSON.stringify(tools).length <= 15_000);
    assert.ok(tools.every(({ title, annotations }) => title && "readOnlyHint" in annotations));
    assert.match((await ai.call("move_to", { x: 1, y: 2 })).content[0].text, /^\[no_game\]/);

    const mod = await RawMod.connect(`http://127.0.0.1:${port}`);
    const heard = [];
    const walk = ai.text("move_to", { x: "3", y: 4 }, {
      onprogress: (it) => heard.push(it.message),
    });
    const order = await mod.take();
    assert.deepEqual(order.parameters, { x: 3, y: 4 });
    await mod.send("progress", { id: order.id, fraction: 0.5, message: "halfway" });
    await until(() => heard.length);
    assert.deepEqual(heard, ["50% halfway"]);
    await mod.finish(order.id, { x: 3 });
    assert.match(await walk, /^\{"x":3\}/);

    const cancel = new AbortController();
    const second = ai.call("move_to", { x: 9, y: 9 }, { signal: cancel.signal });
    const { id } = await mod.take();
    cancel.abort();
    await assert.rejects(second);
    assert.deepEqual(await mod.take(), { type: "cancel", id });
  });
}
