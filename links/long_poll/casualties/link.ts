import { within } from "../../../lib/async.ts";
import { refusal, TagalongError } from "../../../lib/errors.ts";
import type { Fields } from "../../../lib/json.ts";
import type { InGameRules, Link } from "../../../core/games/link.ts";
import type { Order } from "../../../core/orders/order.ts";
import type { Point } from "./point.ts";
import { describeBody, type Readings } from "./readings.ts";
import type { Slot } from "./slot.ts";
import { noLevel, type Search, type Terrain } from "./terrain.ts";
import { follow, moveToPlayer, type Walker } from "./walking.ts";

/** How long a finished order waits for the state that shows its effect. */
const EFFECT_MS = 1000;

const MOVE_NOBODY = ["create_ai_player", "destroy_ai_player", "heal_ai", "console", "wait"];

/** Turns each action into the mod's orders, queries and searches. */
export class CasualtiesLink implements Link {
  readonly kind = "casualties-unknown";
  #slot: Slot;
  #readings: Readings;
  #terrain: Terrain;

  constructor(slot: Slot, readings: Readings, terrain: Terrain, readonly inGameRules: InGameRules) {
    this.#slot = slot;
    this.#readings = readings;
    this.#terrain = terrain;
  }

  async send(order: Order): Promise<unknown> {
    const { action: { name }, parameters } = order;
    switch (name) {
      case "get_body":
        return await this.#getBody(parameters.player as "human" | "ai");
      case "scan":
        return await this.#terrain.scan(await this.#centre(parameters), parameters.range as number);
      case "search_blocks":
        return await this.#terrain.search(await this.#centre(parameters), parameters as Search);
      case "follow":
        return await follow(this.#walker(order), parameters);
      case "move_to_player":
        await moveToPlayer(this.#walker(order), parameters);
        return this.#bodyAndPosition();
      case "wait":
        return await this.#wait(order);
      default:
        await this.#run(order, name, parameters);
        await within(EFFECT_MS, this.#readings.refresh().catch(() => {}));
        return name === "use_item" ? USED : this.#bodyAndPosition();
    }
  }

  async #run(order: Order, action: string, parameters: Fields): Promise<void> {
    const check = (): Promise<void> => this.#checkBody(order, action);
    const { success, error } = await this.#slot.run(order, action, parameters, check);
    if (!success) throw explain(order.action.name, error ?? "no reason given");
  }

  /** The mod turns to the player without notice, so even the last reading is too old to go by. */
  async #checkBody(order: Order, action: string): Promise<void> {
    if (order.body !== "companion" || MOVE_NOBODY.includes(action)) return;
    if ((await this.#readings.refresh()).ai) return;
    const why = "the companion has gone, so it would move the player";
    throw new TagalongError("cancelled", `${order.action.name} was cancelled: ${why}.`);
  }

  /** A second at a time, since the mod cannot cancel. */
  async #wait(order: Order): Promise<void> {
    for (let left = order.parameters.seconds as number ?? 1; left > 0; left--) {
      await this.#run(order, "wait", { seconds: Math.min(left, 1) });
    }
  }

  async #getBody(player: "human" | "ai"): Promise<Fields> {
    const body = (await this.#readings.refresh())[player];
    if (body) return { body: player === "ai" ? "companion" : "human", ...describeBody(body) };
    throw player === "ai" ? noCompanion() : noLevel();
  }

  async #centre({ x, y }: Partial<Point>): Promise<Point> {
    if (x !== undefined && y !== undefined) return { x, y };
    const { human, ai = human } = await this.#readings.refresh();
    if (!ai) throw noLevel();
    return { x: x ?? ai.Position.X, y: y ?? ai.Position.Y };
  }

  #bodyAndPosition(): Fields {
    const { body, position } = this.#readings.state;
    return { body, position };
  }

  #walker(order: Order): Walker {
    return {
      order,
      terrain: this.#terrain,
      moveTo: (parameters) => this.#run(order, "move_to", parameters),
      look: async (onlyPlayer) => {
        const readings = this.#readings;
        const { ai, human } = await (onlyPlayer ? readings.refreshHuman() : readings.refresh());
        order.signal.throwIfAborted();
        if (!human) throw noLevel();
        if (!ai) throw noCompanion();
        return { self: describeBody(ai).position, human: describeBody(human).position };
      },
    };
  }
}

const USED = "The mod found the item, then used whatever was in the hand, which may be another.";

function explain(action: string, reason: string): TagalongError {
  if (reason.startsWith("Unknown action")) {
    const message = `This build of the Casualties Unknown mod cannot do ${action}.`;
    return new TagalongError("unsupported", message);
  }
  const error = refusal(action, reason);
  if (/^Item .* not found/.test(reason)) {
    error.message += ". The mod often misses items that are carried: ask the player to use it.";
  }
  return error;
}

function noCompanion(): TagalongError {
  return new TagalongError("failed", "There is no companion. create_ai_player makes one.");
}
