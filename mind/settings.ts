/** The `mind` entry of config.jsonc. Every start reads this file, so it imports nothing heavy. */
import { z } from "zod";
import type { Provider, Server } from "./wire.ts";

/** The agent that the mind is. */
export const MIND = "mind";

/** Notepad adds ".txt" to a name, and Windows then hides it. */
export const PERSONA_NAME = /^persona\.(md|txt|md\.txt)$/i;

export const PROVIDERS: Record<Provider, { title: string; url?: string; keyPage?: string }> = {
  "openai-compatible": { title: "A local or OpenAI-compatible server" },
  openrouter: {
    title: "OpenRouter",
    url: "https://openrouter.ai/api/v1",
    keyPage: "https://openrouter.ai/keys",
  },
  openai: {
    title: "OpenAI",
    url: "https://api.openai.com/v1",
    keyPage: "https://platform.openai.com/api-keys",
  },
  anthropic: {
    title: "Anthropic",
    url: "https://api.anthropic.com/v1",
    keyPage: "https://console.anthropic.com/settings/keys",
  },
  google: {
    title: "Google",
    url: "https://generativelanguage.googleapis.com/v1beta",
    keyPage: "https://aistudio.google.com/apikey",
  },
};

const URL_ADVICE = "must be an address such as http://127.0.0.1:11434/v1, with no key in it";

function isPlainAddress(text: string): boolean {
  const url = URL.parse(text);
  return url !== null && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname;
}

const NEARBY =
  /^([\w-]+|.+\.(local|lan|home|internal)|(127|10|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+)+|\[::1\])$/;

/** People leave out the scheme. Only within a home network may a key travel unencrypted. */
function withScheme(text: string): string {
  const host = !text.includes("://") && URL.parse(`http://${text}`)?.hostname;
  return host ? `${NEARBY.test(host) ? "http" : "https"}://${text}` : text;
}

export const SERVER = {
  provider: z.enum(Object.keys(PROVIDERS) as Provider[]),
  url: z.string().trim().overwrite(withScheme).refine(isPlainAddress, URL_ADVICE).optional(),
};

export const MODEL = z.string().trim().min(1).max(200);

export const LIMITS = {
  calls_per_hour: z.int().min(0).max(10_000),
  dollars_per_day: z.number().min(0),
  timeout_seconds: z.number().positive().max(3600),
};

export const SETTINGS = z.object({
  ...SERVER,
  model: MODEL,
  calls_per_hour: LIMITS.calls_per_hour.default(120),
  dollars_per_day: LIMITS.dollars_per_day.default(1),
  // A local server may first have to load the model from disk.
  timeout_seconds: LIMITS.timeout_seconds.default(120),
  enabled: z.boolean().optional(),
}).refine(({ provider, url }) => url ?? PROVIDERS[provider].url, {
  path: ["url"],
  message: `is needed, and ${URL_ADVICE}`,
});

export type Settings = z.output<typeof SETTINGS>;

/** Where a server's requests go, spelt one way. People often leave out the "/v1". */
export function addressOf({ provider, url = PROVIDERS[provider].url }: Server): string {
  if (url === undefined) throw new Error(`The url ${URL_ADVICE}.`);
  const { origin, pathname } = new URL(url);
  const path = pathname.replace(/\/+$/, "").replace(/\/chat\/completions$/, "");
  return origin + (path || (provider === "google" ? "/v1beta" : "/v1"));
}

export function isOnThisComputer(address: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(address).hostname);
}

/** How messages to the player name a server. */
export function titleOf(server: Server): string {
  if (server.provider !== "openai-compatible") return PROVIDERS[server.provider].title;
  return `the server at ${addressOf(server)}`;
}
