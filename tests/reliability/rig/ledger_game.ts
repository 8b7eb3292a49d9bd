// A game in a process of its own, which writes down what it really ran. Each line is written
// before the bridge can hear of it, so the ledger is right however the process ends.
import { action, Mod, z } from "../../../bridge-plugin/typescript/mod.ts";
import { delay } from "../../../lib/async.ts";
import { seeded } from "../../support/cutting_proxy.ts";

const { url, path, seed, run, mischief } = JSON.parse(Deno.args[0]);
const random = seeded(seed);
const ledger = Deno.openSync(path, { create: true, append: true });
const note = (tag, what) => ledger.writeSync(new TextEncoder().encode(`${tag} ${what}\n`));
const state = { run, health: 100, max_health: 100, entities: [] };
let changes = 0;

function noted(flags = {}) {
  const exclusive = !flags.concurrent && !flags.readOnly;
  return action({
    description: "Takes ms, and is written in the ledger.",
    input: { tag: z.string(), ms: z.number().default(0), refuse: z.boolean().default(false) },
    ...flags,
    async run({ tag, ms, refuse }, { signal, progress }) {
      if (exclusive && changes++) note(tag, "overlapped");
      note(tag, "began");
      try {
        if (ms) {
          progress();
          await delay(ms, signal);
        }
        if (refuse) throw new Error("It was asked to refuse.");
        note(tag, "done");
        return tag;
      } catch (error) {
        note(tag, error === signal.reason ? "cancelled" : "refused");
        throw error;
      } finally {
        if (exclusive) changes--;
      }
    },
  });
}

/** Holds some requests back, and sends a copy of others later, when newer ones have overtaken it. */
async function unluckyFetch(address, request) {
  if (random() < mischief) {
    note("request", "duplicated");
    delay(random() * 100).then(() => fetch(address, request)).then((it) => it.text())
      .catch(() => {});
  }
  if (random() < mischief) {
    note("request", "delayed");
    await delay(random() * 50);
  }
  return await fetch(address, request);
}

const mod = new Mod({
  name: "ledger",
  url,
  fetch: unluckyFetch,
  state: () => state,
  actions: {
    work: noted(),
    walk: noted({ resumable: true }),
    guard: noted({ standing: true }),
    shout: noted({ concurrent: true }),
    peek: noted({ readOnly: true }),
  },
});

setInterval(() => {
  state.health = Math.ceil(random() * 100);
  state.entities = Array.from({ length: random() * 20 }, (_, id) => {
    return { id, type: "enemy", position: { x: id, y: 0 }, distance: random() * 40 };
  });
  if (random() < 0.1) mod.emit("interrupt", { reason: "alarm" });
  if (random() < 0.1) mod.log("info", `Health is ${state.health}.`);
  mod.update();
}, 100);

// Its input closes when the test wants a goodbye, or has itself ended.
await Deno.stdin.readable.pipeTo(new WritableStream());
await mod.close();
Deno.exit();
