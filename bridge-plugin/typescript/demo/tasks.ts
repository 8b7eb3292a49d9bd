import type { OrderContext, Progress } from "../mod.ts";
import type { Companion } from "./companion.ts";
import type { World } from "./world.ts";

/** An order that takes game time. Each `yield` waits for the next tick, and may report progress. */
export type Task<Result = unknown> = Generator<Progress | void, Result>;

export function companionOf({ companion }: World): Companion {
  if (!companion) throw new Error("There is no companion. create_ai_player makes one.");
  return companion;
}

/** Runs the companion's tasks, a step each tick. */
export class Tasks {
  #world: World;
  #running = new Set<() => void>();

  constructor(world: World) {
    this.#world = world;
  }

  run(start: (companion: Companion) => Task, { signal, progress }: OrderContext): Promise<unknown> {
    const companion = companionOf(this.#world);
    const task = start(companion);
    const { promise, resolve, reject } = Promise.withResolvers();
    const advance = (): void => {
      try {
        signal.throwIfAborted();
        if (this.#world.companion !== companion) throw new Error("The companion died.");
        const { done, value } = task.next();
        if (!done) return value && progress(value);
        resolve(value);
      } catch (error) {
        reject(error);
      }
      this.#running.delete(advance);
    };
    this.#running.add(advance);
    // At once, not at the next tick, so that an interrupting rule is not kept waiting.
    signal.addEventListener("abort", () => this.#running.has(advance) && advance());
    advance();
    return promise;
  }

  step(): void {
    for (const advance of this.#running) advance();
  }
}
