import { z } from "zod";
import type { FromMod } from "../../links/long_poll/native/wire.ts";

export interface Progress {
  /** How much is done, from 0 to 1. */
  fraction?: number;
  message?: string;
}

export interface OrderContext {
  /** Aborts on a cancel. Throw its reason to confirm: an action that returns has succeeded. */
  signal: AbortSignal;
  progress(progress?: Progress): void;
}

export interface Action<Input extends z.ZodRawShape = z.ZodRawShape> {
  /** What it does, for the model and for people. */
  description: string;
  input?: Input;
  /** Changes nothing, so it may arrive during another order. */
  readOnly?: boolean;
  /** A change that may arrive during another order, such as speaking. */
  concurrent?: boolean;
  /** Safe to issue again after an interruption, such as a walk. */
  resumable?: boolean;
  /** Never ends by itself, such as following. Report progress once it is under way. */
  standing?: boolean;
  /** Runs arbitrary code, so it is off until the player allows it. */
  dangerous?: boolean;
  /** Returns the result, any JSON value. Throws to fail, with a reason for a person. */
  run(parameters: z.output<z.ZodObject<Input>>, order: OrderContext): unknown;
}

/** Declares an action, so that `run` gets the types of `input`. */
export function action<Input extends z.ZodRawShape = Record<never, never>>(
  definition: Action<Input>,
): Action<Input> {
  return definition;
}

/** A mod's actions, as the bridge is told of them and as orders name them. */
export class Actions {
  readonly declared: NonNullable<FromMod["hello"]["actions"]> = [];
  #runners = new Map<string, (parameters: unknown, order: OrderContext) => unknown>();

  constructor(actions: Record<string, Action>) {
    for (const [name, definition] of Object.entries(actions)) {
      const { input = {}, run: _, readOnly, ...rest } = definition;
      const type = z.object(input);
      const { $schema: __, ...schema } = z.toJSONSchema(type, { io: "input", target: "draft-7" });
      this.declared.push({ name, ...rest, read_only: readOnly, schema });
      this.#runners.set(name, (parameters, order) => {
        const { data, error } = type.safeParse(parameters ?? {});
        if (error) throw new Error(z.prettifyError(error));
        return definition.run(data, order);
      });
    }
  }

  run(name: string, parameters: unknown, order: OrderContext): unknown {
    const runner = this.#runners.get(name);
    if (!runner) throw new Error(`There is no action named ${name}.`);
    return runner(parameters, order);
  }
}
