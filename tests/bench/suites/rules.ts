// From a reading of state to the order of the last-ranked rule, with every other rule evaluated.
import { NativeSession } from "../../../links/long_poll/native/session.ts";
import { startBridge } from "../../support/bridge.ts";
import { ACTIONS } from "../../support/puppet.ts";
import { RawMod } from "../../support/raw_mod.ts";
import { report, summarize } from "../measure.ts";

const KINDS = ["enemy", "creature", "item", "hazard"];

/** No two alike, and none that holds. */
const CONDITIONS = [
  (n) => `health < ${n / 1e4}% and has('bandage')`,
  (n) => `nearest('${KINDS[n % 4]}').distance < ${n / 1e5} or hunger > ${100 + n}`,
  (n) => `count('enemy', ${n % 50}) > ${100 + n}`,
  (n) => `not has('tool${n}') and human.distance * 2 > position.x + ${1000 + n}`,
];

function rules(count) {
  const action = { action: "use_item", parameters: { item: "bandage" } };
  const quiet = Array.from({ length: count - 1 }, (_, n) => CONDITIONS[n % 4](n));
  return [...quiet, "health < 30%"].map((condition) => ({ condition, ...action, cooldown: 0 }));
}

/** Fifty entities have moved, so nothing worked out for the last reading can be used again. */
function reading(round) {
  const entities = Array.from({ length: 50 }, (_, i) => ({
    id: `e${i}`,
    type: KINDS[i % 4],
    position: { x: i + round, y: 0 },
    distance: 1 + (i * 7 + round) % 50,
  }));
  return { health: 20, position: { x: round % 100, y: 0 }, entities };
}

const state = {
  ...reading(0),
  health: 100,
  max_health: 100,
  hunger: 0,
  body: "companion",
  human: { distance: 3 },
  inventory: [{ item: "bandage", count: 9 }],
};
const HELLO = { protocol: 1, name: "bench", actions: ACTIONS, state_names: [], state };

/** The native link with no socket: from a body's text to the text of the poll's reply. */
class DirectMod extends RawMod {
  constructor(core) {
    super();
    this.session = new NativeSession(core.games, { naming() {}, ended() {} });
    this.send("hello", HELLO);
  }

  post(body) {
    this.session.receive(body);
  }

  async poll() {
    this.session.outbox.acknowledge(this.ack);
    const text = await this.session.poll(25, new AbortController().signal);
    return [JSON.parse(text)];
  }
}

async function measure(count, rounds, connect) {
  await using bridge = startBridge();
  const mod = await connect(bridge);
  const start = performance.now();
  await bridge.value("set_contingency", { rules: rules(count) });
  const setting = performance.now() - start;
  const times = [];
  for (let round = -200; round < rounds; round++) {
    const order = mod.take();
    const line = mod.line("state_update", { patch: reading(round + 200) });
    await new Promise((resolve) => setTimeout(resolve));
    const start = performance.now();
    const posted = mod.post(line);
    const { id } = await order;
    if (round >= 0) times.push(performance.now() - start);
    await posted;
    await mod.finish(id);
  }
  await mod.send("bye");
  return { ...summarize(times), setting };
}

export default async function () {
  const direct = (count, rounds) => measure(count, rounds, ({ core }) => new DirectMod(core));
  const one = await direct(1, 1000);
  const thousand = await direct(1000, 3000);
  const many = await direct(10_000, 3000);
  const label = "State received to order written";
  report(`${label}, 1 rule, median`, one.median);
  report(`${label}, 1,000 rules, median`, thousand.median);
  report(`${label}, 1,000 rules, p99`, thousand.p99, { target: "< 2 ms" });
  const growth = (baseline) => ({ beside: "1,000 rules", baseline, target: "≤ 10x" });
  report(`${label}, 10,000 rules, median`, many.median, growth(thousand.median));
  const wired = await measure(1000, 1000, ({ url }) => RawMod.connect(url, HELLO));
  report("A mod's POST to its order, over loopback, 1,000 rules, median", wired.median);
  report("Checking and storing 10,000 rules", many.setting, growth(thousand.setting));
}
