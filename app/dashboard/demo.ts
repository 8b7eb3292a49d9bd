import type { DemoGame } from "../../bridge-plugin/typescript/demo/mod.ts";
import { onAbort } from "../../lib/async.ts";
import { TagalongError } from "../../lib/errors.ts";
import type { Host } from "../host/host.ts";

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

  async start(): Promise<void> {
    const { startDemoGame } = await import("../../bridge-plugin/typescript/demo/mod.ts");
    const { port, gameToken, closing } = this.#host;
    if (closing.aborted) return;
    const url = `http://127.0.0.1:${port}${gameToken ? `/${gameToken}` : ""}`;
    this.#game ??= startDemoGame({ url });
  }

  async end(): Promise<void> {
    const game = this.#game;
    this.#game = undefined;
    await game?.close();
  }
}
