import { Buffer } from "node:buffer";
import { once } from "node:events";
import { connect } from "node:net";
import { dial } from "../../support/dialling.ts";
import { noisyPng } from "../../support/pictures.ts";
import { startRimWorld } from "../../support/rimworld_mod.ts";
import { compare, report } from "../measure.ts";

/** The least that a client must do. Without `nudges` it waits out TCP's delayed acknowledgement. */
async function rawClient({ port, token }, { nudges }) {
  const socket = connect({ host: "127.0.0.1", port, noDelay: true });
  const write = (body) =>
    socket.write(`Content-Length: ${body.length}\r\nContent-Type: j\r\n\r\n${body}`);
  let chunks, missing, resolve;
  socket.on("data", (chunk) => {
    if (!chunks.length) {
      missing = parseInt(chunk.toString("latin1", "Content-Length:".length, 30));
      chunk = chunk.subarray(chunk.indexOf("\r\n\r\n") + 4);
    }
    chunks.push(chunk);
    if ((missing -= chunk.length) === 0) resolve(JSON.parse(Buffer.concat(chunks)));
    else if (nudges) write("{}");
  });
  function request(method, params) {
    chunks = [];
    write(JSON.stringify({ v: "gabp/1", id: "1", type: "request", method, params }));
    return new Promise((it) => resolve = it);
  }
  await once(socket, "connect");
  await request("session/hello", { token });
  return {
    request,
    call: (name) => request("tools/call", { name: `rimworld/${name}`, arguments: {} }),
    [Symbol.dispose]: () => socket.destroy(),
  };
}

export default async function () {
  await using mod = await startRimWorld({
    methods: { "resources/read": () => ({ content: "a" }) },
  });
  await using bridge = await dial({ rim: mod.entry });
  using raw = await rawClient(mod, { nudges: true });
  using stalled = await rawClient(mod, { nudges: false });
  const cells = Array.from({ length: 50_000 }, (_, x) => ({ x, things: "Granite ".repeat(10) }));
  mod.behaviour["rimworld/get_cells_info"] = () => ({ cells });
  const target = "at most 0.5 ms more";
  const cases = [
    ["A read", 2000, "list_letters", raw, target],
    ["A change", 2000, "pause_game", raw, target],
    ["A 5 MB reply", 20, "get_cells_info", raw],
    ["A read", 30, "list_letters", stalled],
  ];
  for (const [label, count, name, client, target] of cases) {
    const { ours, theirs } = await compare(count, {
      ours: () => bridge.value(`rimworld_${name}`),
      theirs: () => client.call(name),
    });
    const beside = client === raw ? "raw client" : "raw client that stalls";
    report(`${label}, median`, ours.median, { beside, baseline: theirs.median, target });
  }

  const resource = { uri: "gabp://game/map" };
  const read = await compare(2000, {
    ours: () => bridge.value("gabp_read_resource", resource),
    theirs: () => raw.request("resources/read", resource),
  });
  const baseline = read.theirs.median;
  report("A resource, median", read.ours.median, { beside: "raw client", baseline, target });

  const path = `${mod.folder}/noise.png`;
  Deno.writeFileSync(path, noisyPng(1920, 1080));
  mod.behaviour["rimworld/take_screenshot"] = () => ({ path });
  const { ours } = await compare(10, { ours: () => bridge.value("screenshot") });
  report("An 8 MB screenshot shrunk, median", ours.median);
}
