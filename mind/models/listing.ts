import { z } from "zod";
import { addressOf } from "../settings.ts";
import type { LocalServer, Server } from "../wire.ts";
import { explain } from "./failures.ts";
import { fetchDirectly } from "./fetch.ts";

const USUAL_PORTS: Record<string, string> = {
  11434: "Ollama",
  1234: "LM Studio",
  8080: "llama.cpp",
};

/** Models that are listed beside those for chat, under names that say so. */
const NOT_FOR_CHAT = /embed|whisper|tts|dall-e|moderation|transcribe|realtime|-image|-audio/i;

const names = z.array(z.string()).optional();
const LISTING = z.union([
  // Ollama with no models gives null.
  z.object({ data: z.array(z.object({ id: z.string(), supported_parameters: names })).nullable() })
    .transform(({ data }) =>
      (data ?? []).filter((it) => it.supported_parameters?.includes("tools") ?? true)
        .map(({ id }) => id)
    ),
  z.object({ models: z.array(z.object({ name: z.string(), supportedGenerationMethods: names })) })
    .transform(({ models }) =>
      models.filter((it) => it.supportedGenerationMethods?.includes("generateContent") ?? true)
        .map(({ name }) => name.replace(/^models\//, ""))
    ),
]);

/** A server's models, without those that it says cannot chat or use tools. */
export async function listModels(
  target: Server & { key?: string },
  ms = 20_000,
): Promise<string[]> {
  const { query, headers } = requestFor(target);
  let status: number | undefined, message = "";
  try {
    const url = `${addressOf(target)}/models${query}`;
    const response = await fetchDirectly(url, { headers, signal: AbortSignal.timeout(ms) });
    [status, message] = [response.status, await response.text()];
    return LISTING.parse(JSON.parse(message)).filter((name) => !NOT_FOR_CHAT.test(name)).sort();
  } catch {
    throw explain({ status, message: status === 200 ? "" : message }, target);
  }
}

/** The model servers on this computer. `TAGALONG_MODEL_PORTS` replaces the ports that are tried. */
export async function findLocalServers(): Promise<LocalServer[]> {
  const ports = Deno.env.get("TAGALONG_MODEL_PORTS")?.match(/\d+/g) ?? Object.keys(USUAL_PORTS);
  const tries = await Promise.allSettled(ports.map(async (port) => {
    const url = `http://127.0.0.1:${port}/v1`;
    const models = await listModels({ provider: "openai-compatible", url }, 3000);
    return { title: USUAL_PORTS[port] ?? `The server on port ${port}`, url, models };
  }));
  return tries.flatMap((it) => it.status === "fulfilled" ? it.value : []);
}

function requestFor(
  { provider, key = "" }: Server & { key?: string },
): { query: string; headers: Record<string, string> } {
  if (provider === "google") return { query: "?pageSize=1000", headers: { "x-goog-api-key": key } };
  if (provider === "anthropic") {
    return {
      query: "?limit=1000",
      headers: { "x-api-key": key, "anthropic-version": "2023-06-01" },
    };
  }
  return { query: "", headers: key ? { authorization: `Bearer ${key}` } : {} };
}
