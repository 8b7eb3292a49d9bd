import { quote, TagalongError } from "../../lib/errors.ts";
import { titleOf } from "../settings.ts";
import type { Server } from "../wire.ts";

/** What is known of a request that failed. With no status, no answer came. */
export interface Failure {
  status?: number;
  message: string;
}

const NO_TOOLS =
  /\b(not|no|n't|unsupported)\b.{0,40}\b(tool|function)|tool.{0,60}(support|requires)/i;

/** A failed request in words that a player can act on, and that never hold the key. */
export function explain(
  { status, message }: Failure,
  target: Server & { model?: string; key?: string },
): TagalongError {
  const { key } = target;
  const [server, model] = [titleOf(target), quote(target.model ?? "")];
  const words = `It said: ${quote(key ? message.replaceAll(key, "[key]") : message, 200)}`;
  const failed = (text: string): TagalongError => new TagalongError("failed", text);
  if (status === undefined) {
    const check = target.url ? "it is running, and its address" : "your internet connection";
    return failed(`I cannot reach ${server}. Check ${target.url ? "that " : ""}${check}.`);
  }
  // Google answers a wrong key with 400. No words are passed on: some servers quote part of the key.
  if (status === 401 || status < 429 && /api.?key/i.test(message)) {
    const cause = key ? `The key was refused by ${server}` : `A key is needed for ${server}`;
    return failed(`${cause}. Enter one, or sign in, on the dashboard.`);
  }
  if (status === 402 || /insufficient.(quota|credit)|credit balance|billing/i.test(message)) {
    return failed(`The account at ${server} is out of credit or quota. ${words}`);
  }
  if (status === 429) {
    return failed(`There were too many requests for ${server}. Ask me again in a minute. ${words}`);
  }
  if (NO_TOOLS.test(message)) return withoutTools(target.model, words);
  if (target.model && /model/i.test(message) && (status === 404 || UNKNOWN.test(message))) {
    return failed(`There is no model ${model} at ${server}. Pick another on the dashboard.`);
  }
  if (status >= 500) return failed(`There is trouble at ${server}. Ask me again soon. ${words}`);
  if (status < 400 || status === 404 || status === 405) {
    const advice = "Check its address and the model's name on the dashboard.";
    return failed(`No answer of a model came from ${server} (HTTP ${status}). ${advice}`);
  }
  return failed(`The request was refused by ${server} (HTTP ${status}). ${words}`);
}

const UNKNOWN = /not found|not exist|not a valid|unknown|invalid model/i;

export function withoutTools(model: string | undefined, detail = ""): TagalongError {
  const advice = "Pick one that supports tools on the dashboard.";
  const message = `The model ${quote(model)} cannot use tools, so it cannot play. ${advice}`;
  return new TagalongError("failed", `${message} ${detail}`.trim());
}
