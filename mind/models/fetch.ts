import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";
import { isOnThisComputer } from "../settings.ts";

/**
 * `fetch` for requests that carry a key or the player's chat. It follows no redirect, and reaches
 * this computer without the proxy that the environment may name, which `fetch` itself cannot.
 */
export async function fetchDirectly(url: string, init: RequestInit = {}): Promise<Response> {
  if (!url.startsWith("http:") || !isOnThisComputer(url)) {
    return await fetch(url, { ...init, redirect: "manual" });
  }
  const { method, body, signal } = init;
  const headers = Object.fromEntries(new Headers(init.headers));
  try {
    const sent = request(url, { method, headers, signal: signal ?? undefined, agent: false });
    // After the answer has begun, its stream reports a failure too.
    sent.on("error", () => {});
    const [answer] = await once(sent.end(body), "response") as IncomingMessage[];
    const head = { status: answer.statusCode, headers: answer.headers as HeadersInit };
    return new Response(await text(answer) || null, head);
  } catch (cause) {
    signal?.throwIfAborted();
    // As `fetch` words it, so that the request is retried.
    throw new TypeError("fetch failed", { cause });
  }
}
