import { Client } from "@modelcontextprotocol/client";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { parseArgs } from "node:util";
import { type DemoGame, startDemoGame } from "../../bridge-plugin/typescript/demo/mod.ts";
import { delay } from "../../lib/async.ts";
import { TagalongError } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";
import { freePort } from "../../links/free_port.ts";
import { keepLoopbackOffProxies } from "../home/place.ts";
import { selfCommand } from "../executable.ts";
import { VERSION } from "../version.ts";

type Call = (name: string, args?: Fields) => Promise<string>;

const HEAL = {
  name: "heal",
  condition: "health < 70% and has('bandage')",
  steps: [{ action: "use_item", parameters: { item: "bandage" } }, { action: "move_to_player" }],
};

const PATIENCE_MS = 15_000;

/** A real MCP client, a real `tagalong mcp` and the demo game, apart from the player's own. */
export default async function demo(args: string[]): Promise<void> {
  parseArgs({ args });
  keepLoopbackOffProxies();
  const cleanup = new AsyncDisposableStack();
  await show(cleanup).finally(() => cleanup.disposeAsync());
}

async function show(cleanup: AsyncDisposableStack): Promise<void> {
  const home = cleanup.adopt(Deno.makeTempDirSync(), (it) => Deno.remove(it, { recursive: true }));
  const port = freePort();
  const [command, ...rest] = selfCommand("mcp");
  const place = { TAGALONG_HOME: home, TAGALONG_PORT: `${port}`, CU_MCP_HTTP_HOST: "" };
  const env = { ...Deno.env.toObject(), ...place };
  const server = spawn(command, rest, { env, stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(server, "exit");
  cleanup.defer(async () => {
    server.stdin.end();
    await exited;
  });
  const client = new Client({ name: "demo", version: VERSION });
  // This transport suits either end. The client's own needs CommonJS, which the bundle leaves out.
  await client.connect(new StdioServerTransport(server.stdout, server.stdin));
  const game = cleanup.use(startDemoGame({ url: `http://127.0.0.1:${port}` }));

  await play(async (name, args = {}) => {
    console.log(`  > ${name} ${JSON.stringify(args)}`);
    const { content: [block], isError } = await client.callTool({ name, arguments: args });
    const text = block.type === "text" ? block.text : "";
    if (isError) throw new TagalongError("failed", text);
    console.log(text.replace(/^(?=.)/gm, "    "));
    return text;
  });
  await watch(game);
  console.log("\nThe rule healed it, with no call from the AI.");
  console.log("To play it yourself, start Tagalong with no arguments and open the demo.");
}

async function play(call: Call): Promise<void> {
  console.log("An MCP client joins a game, creates a companion and looks around.");
  await call("wait_for", { event: "game_connected" });
  await call("create_ai_player");
  await call("get_map_info", { range: 14 });

  console.log("\nIt walks the companion somewhere unwise.");
  const found = await call("search_blocks", { material: "spikes", limit: 1 });
  const { position } = JSON.parse(found.split("\n")[0]).matches[0];
  await call("move_to", { ...position, pathfind: false, arrival_distance: 0 });

  console.log("\nIt sets a rule, and makes no more calls.");
  await call("set_contingency", { rules: [HEAL] });
}

/** Reads the game itself, so that what it reports does not rest on Tagalong's word. */
async function watch({ world }: DemoGame): Promise<void> {
  console.log("\nMeanwhile, in the game:");
  const deadline = performance.now() + PATIENCE_MS;
  let last = { health: Infinity, bandages: world.companion?.inventory.get("bandage") };
  while (world.companion && performance.now() < deadline) {
    const { health, inventory } = world.companion;
    const bandages = inventory.get("bandage");
    const healed = bandages !== last.bandages && health > last.health;
    if (health !== last.health) {
      console.log(
        `    ${"#".repeat(health / 4).padEnd(25, ".")} ${health}${healed ? "  bandaged" : ""}`,
      );
    }
    if (healed) return;
    last = { health, bandages };
    await delay(20);
  }
  throw new TagalongError("failed", "The rule did not heal the companion.");
}
