import { TOOLS } from "../prompt/instructions.ts";
import { readReply } from "../reply.ts";
import { withoutTools } from "./failures.ts";
import type { Model } from "./model.ts";

/** Asks a model for one call of the mind's own tool, and says how long that took. */
export async function tryOut(model: Model, signal: AbortSignal): Promise<{ seconds: number }> {
  const start = performance.now();
  const answer = await model.ask({
    instructions: "You are a companion in a game, and act by calling tools.",
    prompt: 'This is a test. Call run_command with the name "wave".',
    tools: TOOLS,
  }, signal);
  if (!readReply(answer).tasks.length) throw withoutTools(model.settings.model);
  return { seconds: Math.round((performance.now() - start) / 100) / 10 };
}
