import type { LanguageModelUsage } from "ai";
import { addressOf, isOnThisComputer } from "../settings.ts";
import type { Server, Usage } from "../wire.ts";

/** Dollars a million tokens for a model that the price list lacks: a large model's price. */
const ASSUMED = { input: 5, output: 25 };

type Target = Server & { model: string; key?: string };

/** Whether a server can send no bill: it is on this computer, or knows no account. */
export function isFree(target: Target): boolean {
  return target.provider === "openai-compatible" &&
    (!target.key || isOnThisComputer(addressOf(target)));
}

/** What one call used, and what that costs. */
export async function price(
  target: Target,
  usage: LanguageModelUsage,
): Promise<Omit<Usage, "calls">> {
  const tokens = { input_tokens: usage.inputTokens ?? 0, output_tokens: usage.outputTokens ?? 0 };
  if (isFree(target)) return { ...tokens, dollars: 0, estimated: false };
  // OpenRouter says what it charged.
  const charged = usage.raw?.cost;
  if (typeof charged === "number") return { ...tokens, dollars: charged, estimated: false };
  const { calcPrice } = await import("@pydantic/genai-prices");
  const { cacheReadTokens, cacheWriteTokens } = usage.inputTokenDetails;
  const listed = calcPrice(
    { ...tokens, cache_read_tokens: cacheReadTokens, cache_write_tokens: cacheWriteTokens },
    target.model,
    target.provider === "openai-compatible"
      ? { providerApiUrl: addressOf(target) }
      : { providerId: target.provider },
  );
  const assumed = (tokens.input_tokens * ASSUMED.input + tokens.output_tokens * ASSUMED.output) /
    1e6;
  return { ...tokens, dollars: listed?.total_price ?? assumed, estimated: !listed };
}
