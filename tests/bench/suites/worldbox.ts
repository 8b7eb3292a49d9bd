import { Buffer } from "node:buffer";
import { dial } from "../../support/dialling.ts";
import { CONFIG_TOKEN, startWorldBox } from "../../support/worldbox_mod.ts";
import { compare, report } from "../measure.ts";

/** The least that a client must do: connect, write the request, read to the end and parse it. */
async function rawCall(port, name) {
  const body = JSON.stringify({ name, args: {} });
  const head = `POST /cmd HTTP/1.1\r\nAuthorization: Bearer ${CONFIG_TOKEN}\r\n`;
  using socket = await Deno.connect({ hostname: "127.0.0.1", port });
  await socket.write(Buffer.from(`${head}Content-Length: ${body.length}\r\n\r\n${body}`));
  const chunks = [];
  for (let length = 0; length !== null;) {
    const chunk = Buffer.allocUnsafe(chunks.at(-1)?.length >= 4000 ? 1 << 18 : 4000);
    length = await socket.read(chunk);
    chunks.push(chunk.subarray(0, length ?? 0));
  }
  const reply = Buffer.concat(chunks);
  return JSON.parse(reply.subarray(reply.indexOf("\r\n\r\n")));
}

export default async function () {
  await using mod = await startWorldBox();
  await using bridge = await dial({ box: mod.entry });
  const items = Array.from({ length: 5000 }, (_, x) => ({ name: "Ork", asset_id: "orc", x, y: 1 }));
  mod.behaviour.query_actors = () => ({ items });
  const target = "at most 0.5 ms more";
  const cases = [
    ["A read", 1500, "get_world_state", target],
    ["A change", 1500, "pause", target],
    ["5,000 actors", 100, "query_actors"],
  ];
  for (const [label, count, name, target] of cases) {
    const { ours, raw } = await compare(count, {
      ours: () => bridge.value(`worldbox_${name}`),
      raw: () => rawCall(mod.port, name),
    });
    report(`${label}, median`, ours.median, { beside: "raw client", baseline: raw.median, target });
  }
}
