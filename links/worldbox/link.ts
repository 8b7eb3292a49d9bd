import { Buffer } from "node:buffer";
import { delay, onAbort } from "../../lib/async.ts";
import { quote, TagalongError, unknownOutcome } from "../../lib/errors.ts";
import type { Game } from "../../core/games/game.ts";
import { type Fields, isFields, readPath } from "../../lib/json.ts";
import type { Link } from "../../core/games/link.ts";
import type { Order } from "../../core/orders/order.ts";
import { keepBusy } from "../busy.ts";
import { awaitReply, notSent } from "../deadline.ts";
import type { Access } from "./access.ts";
import { CAPABILITIES, type Offer } from "./catalogue.ts";
import { type Envelope, exchange, wasRefused } from "./http.ts";
import { outcomeOf } from "./outcome.ts";

/** The mod itself gives up after 2 s for a slot and 60 s for the command. */
const CALL_SECONDS = 65;
/** Past this the mod closes the socket without a word. */
const MAX_BODY_BYTES = 4 * 1024 * 1024;
const TRIES_WHILE_BUSY = 3;

const LOADING = { pollMs: 100, beginsWithinMs: 3000, endsWithinMs: 180_000 };

/** The mod takes any path of the player's computer for these. */
const PATH_PARAMETERS: Record<string, string> = { save_world: "folder", load_world: "path" };

interface SaveRules {
  anyPath?: boolean;
  /** Why the mod cannot take a save's name. */
  outdated?: string;
}

/** Carries orders to WorldBoxBridge, each with the token of whoever asked. */
export class WorldBoxLink implements Link {
  readonly kind = "worldbox";
  game!: Game;
  #nextFrame?: PromiseWithResolvers<void>;

  constructor(private access: Access, private saves: SaveRules, private gone: AbortSignal) {
    onAbort(gone, () => this.#nextFrame?.resolve());
  }

  /** A new frame is the only sign that the mod is free after a change with no result. */
  sawFrame(): void {
    this.#nextFrame?.resolve();
    this.#nextFrame = undefined;
  }

  async send(order: Order): Promise<unknown> {
    const { command } = order.action as Offer;
    checkPath(order, PATH_PARAMETERS[command], this.saves);
    try {
      const reply = await this.#run(order, command, order.parameters);
      if (command === CAPABILITIES.name && !reply.error) return reply;
      const result = outcomeOf(order, reply);
      if (!isFields(result)) return result;
      if (command === "screenshot") return withImage(result);
      return result.scheduled === true ? await this.#awaitWorld(order, result) : result;
    } catch (error) {
      if (TagalongError.from(error).code === "unknown_outcome" && !this.gone.aborted) {
        keepBusy(this.game, (this.#nextFrame ??= Promise.withResolvers()).promise);
      }
      throw error;
    }
  }

  /** BUSY is the one reply which promises that nothing ran. */
  async #run(
    order: Order,
    name: string,
    args: Fields,
    tries = TRIES_WHILE_BUSY,
  ): Promise<Envelope> {
    const reply = await this.#post(order, name, args);
    if (reply.error?.code !== "BUSY" || tries === 1) return reply;
    order.signal.throwIfAborted();
    return await this.#run(order, name, args, tries - 1);
  }

  async #post(order: Order, name: string, args: Fields): Promise<Envelope> {
    const token = this.access.tokenOf(order.caller);
    const body = JSON.stringify({ name, args });
    if (Buffer.byteLength(body) > MAX_BODY_BYTES) {
      throw new TagalongError(
        "limit",
        `The mod takes at most ${MAX_BODY_BYTES} bytes in one call.`,
      );
    }
    const request = name === CAPABILITIES.name ? { path: "/capabilities" } : { path: "/cmd", body };
    const ending = new AbortController();
    const onGiveUp = (): void => ending.abort();
    const detach = onAbort(this.gone, onGiveUp);
    const sending = exchange(this.access.address, { ...request, token, signal: ending.signal })
      .catch((error) => {
        if (!wasRefused(error)) throw this.gone.aborted ? new Error("the game went away") : error;
      });
    const reply = await awaitReply(order, sending, { seconds: CALL_SECONDS, onGiveUp })
      .finally(detach);
    if (!reply) throw notSent(order, "WorldBox has closed.");
    return reply;
  }

  /** The mod answers as soon as a world is scheduled, and its tick runs on all through loading. */
  async #awaitWorld(order: Order, scheduled: Fields): Promise<Fields> {
    const start = performance.now();
    let began = false;
    while (performance.now() - start < (began ? LOADING.endsWithinMs : LOADING.beginsWithinMs)) {
      const reply = await this.#post(order, "get_ui_state", {}).catch(() => undefined);
      const loading = readPath(reply, ["result", "world_loading"]);
      if (!reply) {
        throw unknownOutcome(order.action.name, "the game stopped answering as it loaded");
      }
      if (reply.error?.code === "UNKNOWN_COMMAND") break;
      if (began && loading === false) {
        return { ...scheduled, scheduled: undefined, note: undefined, loaded: true };
      }
      began ||= loading === true;
      await delay(LOADING.pollMs);
    }
    return {
      ...scheduled,
      note: "Not seen to finish. worldbox_get_ui_state tells if it is loading.",
    };
  }
}

function withImage({ base64, bytes: _, ...rest }: Fields): Fields {
  return {
    ...rest,
    image: { mime_type: rest.format === "jpg" ? "image/jpeg" : "image/png", data: base64 },
  };
}

/** From a root or a drive, or upwards. Windows ignores spaces and dots at the end of a part. */
function leavesSaves(path: string): boolean {
  const goesUp = (part: string): boolean => part.includes("..") && !/[^\s.]/.test(part);
  return /^\s*[\\/~]|:/.test(path) || path.split(/[\\/]/).some(goesUp);
}

function checkPath({ action, parameters }: Order, key: string | undefined, rules: SaveRules): void {
  const path = key && parameters[key];
  if (typeof path !== "string") return;
  if (!leavesSaves(path) && rules.outdated) throw new TagalongError("unsupported", rules.outdated);
  if (!leavesSaves(path) || rules.anyPath) return;
  throw new TagalongError(
    "forbidden",
    `${action.name} takes a name within the game's saves folder, such as "save1", not ` +
      `${quote(path)}. The player can lift this with "any_path": true in the game's entry.`,
  );
}
