/** What a command file imports as "tagalong". */
import { z } from "zod";

export { z };

export interface Position {
  x: number;
  y: number;
  z?: number;
}

export interface Entity {
  id: string;
  type: string;
  position: Position;
  distance: number;
  health?: number;
  /** What lies there, when `type` is "item". */
  item?: string;
}

/** The names that companion games share. A game may lack any of them, and have others. */
export interface State {
  health?: number;
  max_health?: number;
  oxygen?: number;
  temperature?: number;
  hunger?: number;
  position?: Position;
  inventory?: { item: string; count: number }[];
  entities?: Entity[];
  human?: { position: Position; distance: number };
  /** Whom state and orders concern. */
  body?: "companion" | "human";
  dead?: boolean;
  [name: string]: unknown;
}

export interface StateOptions {
  /** Only these top-level names. */
  names?: string[];
  /** Only what differs from this caller's last reading with `changed` or `remember`. */
  changed?: boolean;
  /** Makes this reading the one that `changed` compares with. */
  remember?: boolean;
}

export interface Context {
  game: {
    /**
     * Runs one of the game's actions, and returns its result once the game reports its end.
     *
     * ```ts
     * await game.order("move_to", { x: 12, y: 3 });
     * ```
     */
    order<T = unknown>(action: string, parameters?: Record<string, unknown>): Promise<T>;
    /**
     * The latest state. `stale_seconds` is set when it is too old to act on.
     *
     * ```ts
     * const { health = 0 } = await game.state({ names: ["health"] });
     * ```
     */
    state(options?: StateOptions): Promise<State>;
    /**
     * Whether the game has an action.
     *
     * ```ts
     * if (await game.can("say")) await game.order("say", { message: "Done." });
     * ```
     */
    can(action: string): Promise<boolean>;
  };
  /**
   * Runs another command, with the same caller's permissions.
   *
   * ```ts
   * await call("move_to_player", { arrival_distance: 2 });
   * ```
   */
  call<T = unknown>(command: string, args?: Record<string, unknown>): Promise<T>;
  /**
   * Waits until a condition in the rule language holds. Throws after `timeout` seconds (30).
   *
   * ```ts
   * await waitFor("health > 80%", { timeout: 60 });
   * ```
   */
  waitFor<T = unknown>(condition: string, options?: { timeout?: number }): Promise<T>;
  /** Adds a line to the result. */
  log(message: string): void;
  /**
   * Fails the command unless `condition` holds. `tagalong call --report` lists each one.
   *
   * ```ts
   * assert((await game.state()).health! > 0, "the companion survived");
   * ```
   */
  assert(condition: unknown, message: string): void;
  /**
   * Tells the caller how far the command has come. `fraction` runs from 0 to 1.
   *
   * ```ts
   * progress({ fraction: 0.3, message: "3 of 10 logs" });
   * ```
   */
  progress(progress: { fraction?: number; message?: string }): void;
  /** Aborts when the call is cancelled or stopped. */
  signal: AbortSignal;
}

export interface CommandDefinition<Input extends z.ZodRawShape = z.ZodRawShape, Ctx = Context> {
  /** What it does, for the model and for people. */
  description: string;
  /** A name for people; by default the file's name in words. */
  title?: string;
  /** Its arguments, as zod types: `{ item: z.string(), count: z.int().default(1) }`. */
  input?: Input;
  /** Promises that it changes nothing. The promise is enforced. */
  readOnly?: boolean;
  /** False keeps it out of the MCP tool list; `run_command` still reaches it. */
  listed?: boolean;
  /** The actions that it orders. It is offered only where they exist. An inner list is a choice. */
  requires?: (string | string[])[];
  /** Returns text, or any JSON value. Throws to fail. */
  run(args: z.output<z.ZodObject<Input>>, context: Ctx): unknown;
}

/**
 * Declares a command. The file's default export is the command, and its name is the file's.
 *
 * ```ts
 * import { command, z } from "tagalong";
 *
 * export default command({
 *   description: "Walk back to the player, then use an item.",
 *   input: { item: z.string().default("bandage") },
 *   requires: ["use_item"],
 *   async run({ item }, { game, call }) {
 *     await call("move_to_player");
 *     return await game.order("use_item", { item });
 *   },
 * });
 * ```
 */
export function command<Input extends z.ZodRawShape = Record<never, never>>(
  definition: CommandDefinition<Input>,
): CommandDefinition<Input> {
  return definition;
}
