// The mod in versions of the stand-in game that each lack one class or member.
import assert from "node:assert/strict";
import { startBridge } from "../support/bridge.ts";
import { HALL } from "../support/casualties_caves.ts";
import { buildGame, startGame } from "../support/casualties_game.ts";
import { tagalong } from "../support/process.ts";

await buildGame();

const read = (path) => Deno.readTextFileSync(new URL(`../../${path}`, import.meta.url));
const MEMBERS = [...read("bridge-plugin/casualties/Game/Game.cs").matchAll(/new\("([\w.]+)/g)]
  .map(([, name]) => name);

/** Each action, with arguments on which it succeeds if they are run in this order. */
const ORDERS = [
  ["create_ai_player"],
  ["move_to", { x: 5, y: 2 }],
  ["flee", { distance: 5 }],
  ["move_to_player"],
  ["follow"],
  ["jump"],
  ["say", { message: "Hi" }],
  ["pick_up_item"],
  ["use_item", { item: "steak" }],
  ["heal_ai", { limb: "Head", item_id: "bandage" }],
  ["drop_item", { slot: 4 }],
  ["sleep"],
  ["scan", { range: 3 }],
  ["search_blocks", { material: "sand", range: 9 }],
  ["get_nearby_items"],
  ["get_body", { player: "human" }],
  ["wait", { seconds: 0 }],
  ["destroy_ai_player"],
];

/** Runs every action that is offered, all of which must work, and tells what was not offered. */
async function play(without, then) {
  await using bridge = startBridge();
  await using stand = startGame(bridge.port, { without });
  const game = await bridge.game("casualties-unknown");
  await stand.ask("level", HALL, 0, 0);
  await stand.ask("drop", "stick", 1, 1);
  await stand.ask("spawn", "spider", 8, 1);
  await stand.ask("give", "player", "bandage", 0);
  const offered = game.actions.map(({ name }) => name);
  for (const [action, parameters = {}] of ORDERS.filter(([name]) => offered.includes(name))) {
    await bridge.value("send_order", { action, parameters });
    if (action === "follow") await bridge.value("stop");
    if (action !== "create_ai_player") continue;
    await stand.ask("give", "companion", "steak", 4);
    await stand.ask("set", "companion", "energy", 5);
    assert.deepEqual(game.stateNames.filter((name) => !(name in game.state)), []);
  }
  assert.deepEqual((await bridge.value("get_log")).entries, []);
  assert.deepEqual((await stand.ask("look")).disturbances, []);
  await then?.(bridge);
  const lost = ORDERS.map(([name]) => name).filter((name) => !offered.includes(name));
  return { lost, offered, problems: game.problems, stateNames: game.stateNames };
}

Deno.test("Casualties mod: with every member, it offers everything and has no problem", async () => {
  const { lost, offered, problems } = await play();
  assert.deepEqual([lost, offered.length, problems], [[], ORDERS.length, []]);
});

Deno.test("Casualties mod: a missing member turns off only what needs it, and doctor names it", async () => {
  const { lost, stateNames } = await play("Body.hunger", async ({ home, port }) => {
    const { stdout } = await tagalong(["doctor"], { home, port });
    assert.match(stdout, /no Body\.hunger, which turns off hunger\./);
  });
  assert.deepEqual([lost, stateNames.filter((it) => /hunger|thirst/.test(it))], [[], [
    "thirst",
    "max_thirst",
  ]]);
  assert.deepEqual((await play("Body.TakeANap")).lost, ["sleep"]);
});

Deno.test("Casualties mod: each member can be missing, and all that is still offered works", async () => {
  const waiting = MEMBERS.values();
  // A game spends most of its time between frames, so several run at once.
  await Promise.all([1, 2, 3].map(async () => {
    for (const member of waiting) {
      const { problems } = await play(member).catch((cause) => {
        throw new Error(`Without ${member}`, { cause });
      });
      assert.ok(problems.some((line) => line.includes(`has no ${member}`)), member);
    }
  }));
});

Deno.test("Casualties mod: the docs list every member that it uses", () => {
  const table = read("docs/casualties-members.md").split("\n");
  const isListed = (member) => {
    const [owner, name = owner] = member.split(".");
    return table.some((row) => row.includes(`\`${owner}\``) && row.includes(`\`${name}\``));
  };
  assert.deepEqual(MEMBERS.filter((member) => !isListed(member)), []);
});
