import { Buffer } from "node:buffer";
import { dial } from "../../support/dialling.ts";
import { UnityMod } from "../../support/unity_mod.ts";
import { compare, report } from "../measure.ts";

/** The least that any client must do: connect, write a line, read to the end and parse it. */
async function rawCall(port, method, params) {
  using connection = await Deno.connect({ hostname: "127.0.0.1", port });
  await connection.write(Buffer.from(`${JSON.stringify({ id: "1", method, params })}\n`));
  const chunks = [];
  while (chunks.at(-1)?.at(-1) !== 10) {
    const chunk = Buffer.allocUnsafe(chunks.length ? 1 << 20 : 4000);
    chunks.push(chunk.subarray(0, await connection.read(chunk)));
  }
  return JSON.parse(Buffer.concat(chunks).toString()).result;
}

const METHODS = { list_bridge_targets: "ping" };

export default async function () {
  using mod = new UnityMod();
  mod.texts = Array.from({ length: 10_000 }, (_, i) => `Line ${i} ${"of dialogue ".repeat(40)}`);
  await using bridge = await dial({ unity: mod.entry });
  const target = "at most 0.5 ms more";
  const cases = [
    ["A read", 2000, "get_runtime_summary", {}, target],
    ["A change", 2000, "set_gameobject_active", { instance_id: 7, active: true }, target],
    ["A 5 MB reply", 100, "list_text_elements", { limit: 10_000 }, "at most 1.5x"],
    ["Listing targets", 500, "list_bridge_targets", {}, target],
  ];
  for (const [label, count, name, params, target] of cases) {
    const { ours, raw } = await compare(count, {
      ours: () => bridge.value(name, params),
      raw: () =>
        rawCall(mod.port, METHODS[name] ?? name, {
          component_types: ["*"],
          include_runtime: true,
          ...params,
        }),
    });
    report(`${label}, median`, ours.median, { beside: "raw client", baseline: raw.median, target });
  }
}
