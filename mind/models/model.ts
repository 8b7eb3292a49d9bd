import { APICallError, generateText, jsonSchema, type LanguageModel, RetryError } from "ai";
import { TagalongError } from "../../lib/errors.ts";
import type { Schema } from "../../lib/schema.ts";
import { type Settings, titleOf } from "../settings.ts";
import type { Spending } from "../spending.ts";
import { connect } from "./connect.ts";
import { explain } from "./failures.ts";
import { fetchDirectly } from "./fetch.ts";
import type { Keys } from "./keys.ts";
import { isFree, price } from "./price.ts";

export interface Question {
  instructions: string;
  prompt: string;
  tools: Record<string, { description: string; schema: Schema }>;
}

export interface ToolCall {
  name: string;
  /** Text, if the model wrote something that is not JSON. */
  input: unknown;
}

export interface Answer {
  text: string;
  calls: ToolCall[];
}

/** Models that reason spend most of this before they write a word. */
const MAX_OUTPUT_TOKENS = 4096;

// The package would print them, and standard output may be an MCP client's.
Object.assign(globalThis, { AI_SDK_LOG_WARNINGS: false });

/** The player's model, within the player's limits. It runs no tool, so a retry repeats no order. */
export class Model {
  #keys: Keys;
  #spending: Spending;

  constructor(readonly settings: Settings, keys: Keys, spending: Spending) {
    this.#keys = keys;
    this.#spending = spending;
  }

  /** Why no call may be made now. */
  get limit(): string | undefined {
    return this.#spending.limit(this.settings, { isFree: isFree(this.#target) });
  }

  /** Loads the provider's package ahead of the first question. */
  connect(): Promise<LanguageModel> {
    return connect(this.#target, (url, init) => {
      const { limit } = this;
      if (limit) throw new TagalongError("limit", limit);
      this.#spending.countCall();
      return fetchDirectly(String(url), init);
    });
  }

  /** Throws a message for the player, after at most two retries. */
  async ask({ instructions, prompt, tools }: Question, signal: AbortSignal): Promise<Answer> {
    const target = this.#target;
    if (!target.key && target.provider !== "openai-compatible") {
      throw explain({ status: 401, message: "" }, target);
    }
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), target.timeout_seconds * 1000);
    try {
      const { text, toolCalls, usage } = await generateText({
        model: await this.connect(),
        instructions,
        prompt,
        tools: Object.fromEntries(
          Object.entries(tools).map(([name, { description, schema }]) => {
            return [name, {
              description,
              inputSchema: jsonSchema(schema as object),
              strict: false,
            }];
          }),
        ),
        maxOutputTokens: MAX_OUTPUT_TOKENS,
        maxRetries: 2,
        providerOptions: { openai: { store: false } },
        abortSignal: AbortSignal.any([signal, late.signal]),
      });
      // Some servers report no usage, which must not make them free.
      usage.inputTokens ||= roughTokens([instructions, prompt, tools]);
      usage.outputTokens ||= roughTokens([text, toolCalls.map(({ input }) => input)]);
      this.#spending.add(await price(target, usage));
      return { text, calls: toolCalls.map(({ toolName, input }) => ({ name: toolName, input })) };
    } catch (thrown) {
      signal.throwIfAborted();
      if (!late.signal.aborted) throw this.#explain(thrown);
      const cause = `No answer came from ${titleOf(target)} in ${target.timeout_seconds} seconds.`;
      throw new TagalongError("timeout", `${cause} Ask me again, or pick a faster model.`);
    } finally {
      clearTimeout(timer);
    }
  }

  get #target(): Settings & { key?: string } {
    return { ...this.settings, key: this.#keys.get(this.settings) };
  }

  #explain(thrown: unknown): TagalongError {
    const error = RetryError.isInstance(thrown) ? thrown.lastError : thrown;
    if (error instanceof TagalongError) return error;
    if (!APICallError.isInstance(error)) {
      // `fetch` throws a TypeError. Anything else is an answer that the package could not read.
      const status = error instanceof TypeError ? undefined : 200;
      return explain({ status, message: "" }, this.#target);
    }
    // Servers differ in the shape of their errors, and the package then gives only the status text.
    const message = error.data === undefined ? error.responseBody || error.message : error.message;
    return explain({ status: error.statusCode, message }, this.#target);
  }
}

function roughTokens(value: unknown): number {
  return Math.ceil(JSON.stringify(value).length / 4);
}
