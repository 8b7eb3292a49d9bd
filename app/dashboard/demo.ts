import type { DemoGame } from "../../bridge-plugin/typescript/demo/mod.ts";
import { onAbort } from "../../lib/async.ts";
import { TagalongError } from "../../lib/errors.ts";
import type { Host } from "../host/host.ts";
import type { Scene } from "./page/wire.ts";

export type Resumed = Pick<Scene, "human" | "companion" | "vitals" | "inventory">;

/** The demo game that a host runs, in its own process so that the page's keys can reach it. */
export class Demo {
  #host: Host;
  #game?: DemoGame;

  constructor(host: Host) {
    this.#host = host;
    onAbort(host.closing, () => this.end());
  }

  get isRunning(): boolean {
    return this.#game !== undefined;
  }

  get game(): DemoGame {
    if (!this.#game) throw new TagalongError("no_game", "The demo game is not running.");
    return this.#game;
  }

  /** `from` is how the demo looked when its host ended. The cave itself is always the same. */
  async start(from?: Resumed): Promise<void> {
    const { startDemoGame } = await import("../../bridge-plugin/typescript/demo/mod.ts");
    const { port, gameToken, closing } = this.#host;
    if (closing.aborted) return;
    const url = `http://127.0.0.1:${port}${gameToken ? `/${gameToken}` : ""}`;
    if (this.#game) return;
    this.#game = startDemoGame({ url });
    if (from) restore(this.#game, from);
  }

  /** Its state has only what the companion is near, but the map is the player's only view. */
  get entities(): unknown[] {
    const { crawler, items } = this.game.world;
    const lying = [...items].map(({ position }) => ({ type: "item", position }));
    return [{ type: "enemy", position: crawler.position }, ...lying];
  }

  async end(): Promise<void> {
    const game = this.#game;
    this.#game = undefined;
    await game?.close();
  }
}

function restore(
  { world }: DemoGame,
  { human, companion: position, vitals, inventory }: Resumed,
): void {
  world.human = human ?? world.human;
  if (!position) return;
  const companion = world.createCompanion();
  companion.position = position;
  for (const { name, value } of vitals) {
    if (name === "health" || name === "oxygen" || name === "hunger") companion[name] = value;
  }
  companion.inventory.clear();
  for (const { item, count } of inventory) companion.inventory.set(item, count);
}
