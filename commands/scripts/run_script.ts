import { z } from "tagalong";
import type { Caller } from "../../core/access/caller.ts";
import { TagalongError } from "../../lib/errors.ts";
import { isFields } from "../../lib/json.ts";
import { bridgeCommand } from "../bridge.ts";
import { Trace } from "./trace.ts";

export const CODE = z.string().min(1).max(1_000_000);

/** So that saving a script does not cost a model its length a second time. */
export const lastScripts = new WeakMap<Caller, string>();

export default bridgeCommand({
  description: "Do many steps in one call. code is the body of an async TypeScript function; " +
    "await call(command, args), game.order(action, params), game.state(), " +
    "waitFor(condition, {timeout}); also log(text), assert(ok, text), args. Return the result.",
  input: {
    code: CODE,
    args: z.record(z.string(), z.unknown()).optional(),
    timeout: z.number().positive().max(3600).default(600).describe("Seconds"),
  },
  // Each step is checked in its own right, so a caller that may only read can still loop and wait.
  needs: "script",
  filtersFog: true,
  async run({ code, args = {}, timeout }, { bridge, caller, scope }) {
    const trace = new Trace();
    try {
      const value = await bridge.scripts.run({ code, args, timeout }, {
        ...scope,
        trace(step) {
          trace.add(step);
          scope.trace?.(step);
        },
      });
      lastScripts.set(caller, code);
      // A client shows a picture only if it is at the top of the result.
      if (isFields(value) && isFields(value.image)) {
        const { image, ...rest } = value;
        return { image, value: rest, steps: trace.lines };
      }
      return { value, steps: trace.lines };
    } catch (thrown) {
      const { code, message } = TagalongError.from(thrown);
      const steps = trace.lines.length ? `\nSteps: ${trace.lines.join("; ")}` : "";
      throw new TagalongError(code, message + steps);
    }
  },
});
