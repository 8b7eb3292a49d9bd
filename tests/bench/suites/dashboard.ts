import { startBridge } from "../../support/bridge.ts";
import { joinAsPage } from "../../support/page_socket.ts";
import { addPuppet } from "../../support/puppet.ts";
import { compare, report } from "../measure.ts";

const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** 13,000 entities come to 1 MB. Most are far away, so a look must pass over them. */
function stateWith(entities) {
  return {
    body: "companion",
    health: 100,
    max_health: 100,
    position: { x: 0, y: 0 },
    inventory: many(8, (i) => ({ item: `item_${i}`, count: i })),
    entities: many(entities, (i) => ({
      id: `entity-${i}`,
      type: "creature",
      position: { x: entities - i, y: 4 },
      distance: entities - i,
    })),
  };
}

async function measure(label, { entities, rules: count }) {
  const rules = many(count, (i) => ({
    name: `rule ${i}`,
    condition: `health < ${-i}`,
    action: "use_item",
    parameters: { item: "bandage" },
  }));
  await using bridge = startBridge({ files: { "rules/mine.jsonc": { rules } } });
  const puppet = addPuppet(bridge.core, { state: stateWith(entities) });
  await using page = await joinAsPage(bridge.host);
  let tick = 0;
  const updates = setInterval(() => puppet.set({ position: { x: tick++ % 9, y: 0 } }), 1000 / 60);
  const { cursors } = await page.value("dashboard.look");
  const look = () => page.value("dashboard.look", cursors);
  const { empty, ...times } = await compare(100, {
    empty: () => page.ask({ type: "prove", name: "", challenge: "" }),
    "a look at the game": look,
    "a page of rules": () => page.value("list_rules", { limit: 50 }),
    "the problems": () => page.value("get_problems"),
    "the state's summary": () => page.value("get_game_state"),
  });
  for (const [name, { median }] of Object.entries(times)) {
    report(`${label}: ${name}`, median, { beside: "bare round trip", baseline: empty.median });
  }
  report(`${label}: size of a look`, JSON.stringify(await look()).length / 1000, { unit: "KB" });
  clearInterval(updates);
}

export default async function () {
  {
    await using bridge = startBridge();
    await (await fetch(`${bridge.url}/health`)).text();
    const start = performance.now();
    await (await fetch(bridge.url)).text();
    report("First request for the page", performance.now() - start);
  }
  await measure("Usual size", { entities: 10, rules: 10 });
  await measure("1 MB state at 60 a second, 10,000 rules", { entities: 13_000, rules: 10_000 });
}
