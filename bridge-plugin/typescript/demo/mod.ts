/** A small side-view cave that connects to Tagalong over HTTP, like any mod. */
import { type Fetch, Mod } from "../mod.ts";
import { changes } from "./changes.ts";
import { ITEMS } from "./companion.ts";
import type { Direction } from "./paths.ts";
import { reads } from "./reads.ts";
import { readState, STATE_NAMES } from "./state.ts";
import { Tasks } from "./tasks.ts";
import { INTERRUPTS, TICKS_PER_SECOND, World } from "./world.ts";

export { type Direction, DIRECTIONS } from "./paths.ts";
export { TICKS_PER_SECOND } from "./world.ts";

export interface DemoOptions {
  url?: string;
  /** The same seed gives the same cave. */
  seed?: number;
  fetch?: Fetch;
  /** False leaves the passing of time to whoever calls `step`. */
  ticking?: boolean;
}

const CHAT_LINES = 50;

export function startDemoGame(options: DemoOptions = {}): DemoGame {
  return new DemoGame(options);
}

/** The running game. What the player does is a method here and no action, so no AI can do it. */
export class DemoGame {
  readonly world: World;
  /** The latest chat, oldest first. */
  readonly chatLines: { from: "player" | "companion"; text: string }[] = [];
  #tasks: Tasks;
  #mod: Mod;
  #clock?: ReturnType<typeof setInterval>;

  constructor({ url, fetch, seed = 1, ticking = true }: DemoOptions) {
    const world = this.world = new World(seed);
    this.#tasks = new Tasks(world);
    const say = (text: string): void => this.#addLine("companion", text);
    this.#mod = new Mod({
      name: "demo",
      url,
      fetch,
      actions: { ...changes(world, this.#tasks, say), ...reads(world) },
      state: () => readState(world),
      stateNames: STATE_NAMES,
      items: Object.keys(ITEMS),
      events: ["chat", ...INTERRUPTS.map((reason) => `interrupt:${reason}`)],
    });
    world.emit = (name, data) => this.#mod.emit(name, data);
    if (ticking) this.#clock = setInterval(() => this.step(), 1000 / TICKS_PER_SECOND);
  }

  /** Lets one tick pass. */
  step(): void {
    this.#tasks.step();
    this.world.step();
    this.#mod.update();
  }

  /** Moves the player one cell, as a key press does. Nothing in the cave hurts the player. */
  walk(direction: Direction): void {
    const { world } = this;
    world.human = world.paths.step(world.human, direction) ?? world.human;
    this.#mod.update();
  }

  /** Speaks as the player. `/stop` and `/resume` are the player's commands. */
  chat(text: string): void {
    this.#addLine("player", text);
    if (text === "/stop") this.#mod.askAsPlayer("stop");
    else if (text === "/resume") this.#mod.askAsPlayer("resume");
    else this.#mod.chat("player", text, { owner: true });
  }

  close(): Promise<void> {
    clearInterval(this.#clock);
    return this.#mod.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #addLine(from: "player" | "companion", text: string): void {
    if (this.chatLines.push({ from, text }) > CHAT_LINES) this.chatLines.shift();
  }
}
