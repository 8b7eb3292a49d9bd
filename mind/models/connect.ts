import type { LanguageModel } from "ai";
import { addressOf } from "../settings.ts";
import type { Server } from "../wire.ts";

/** The `ai` package's model for a server. Only the chosen provider's package is loaded. */
export async function connect(
  target: Server & { model: string; key?: string },
  fetch: typeof globalThis.fetch,
): Promise<LanguageModel> {
  // Both are always given, or the packages would look for them in the environment.
  const options = { baseURL: addressOf(target), apiKey: target.key ?? "", fetch };
  switch (target.provider) {
    case "anthropic":
      return (await import("@ai-sdk/anthropic")).createAnthropic(options)(target.model);
    case "google":
      return (await import("@ai-sdk/google")).createGoogle(options)(target.model);
    // Its newer models refuse tools on the route that other servers have copied.
    case "openai":
      return (await import("@ai-sdk/openai")).createOpenAI(options)(target.model);
    default: {
      const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
      return createOpenAICompatible({ name: "server", ...options })(target.model);
    }
  }
}
