import { onAbort } from "../../lib/async.ts";
import { TagalongError } from "../../lib/errors.ts";
import { hash } from "../../lib/hash.ts";
import { readPath } from "../../lib/json.ts";
import { addressOf } from "../settings.ts";
import type { Server } from "../wire.ts";
import { fetchDirectly } from "./fetch.ts";
import type { Keys } from "./keys.ts";

const PATIENCE_MS = 5 * 60_000;

export interface SignIn {
  /** The page for the player to open. */
  url: string;
  /** Settles once the key is stored, or cannot be had. */
  finished: Promise<void>;
}

/** OpenRouter's sign-in (OAuth with PKCE). Its answer comes to a listener that lives until then. */
export function signIn(server: Server, keys: Keys, signal: AbortSignal): SignIn {
  const verifier = randomText();
  // Nobody else on this computer can guess it, and so end the sign-in with a code of their own.
  const path = `/${randomText()}`;
  const outcome = Promise.withResolvers<void>();
  const fail = (why: string): void => outcome.reject(new TagalongError("failed", why));

  const listener = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen(): void {} },
    async (request) => {
      const { pathname, searchParams } = new URL(request.url);
      if (pathname !== path) return new Response("Not found.", { status: 404 });
      try {
        keys.set(server, await exchange(server, searchParams.get("code"), verifier));
        outcome.resolve();
        return new Response("You are signed in. Close this tab, and go back to Tagalong.");
      } catch (error) {
        const why = `The sign-in failed: ${TagalongError.from(error).message} Try it again.`;
        fail(why);
        return new Response(why, { status: 400 });
      }
    },
  );
  const timer = setTimeout(() => fail("The sign-in was not finished in time."), PATIENCE_MS);
  const detach = onAbort(signal, () => fail("The sign-in was given up."));
  outcome.promise.catch(() => {}).then(() => {
    clearTimeout(timer);
    detach();
    return listener.shutdown();
  });

  const url = new URL("/auth", addressOf(server));
  url.search = String(
    new URLSearchParams({
      callback_url: `http://localhost:${listener.addr.port}${path}`,
      code_challenge: base64url(Uint8Array.fromHex(hash("sha256", verifier))),
      code_challenge_method: "S256",
    }),
  );
  return { url: url.href, finished: outcome.promise };
}

async function exchange(server: Server, code: string | null, verifier: string): Promise<string> {
  if (!code) throw new Error("OpenRouter gave no permission.");
  const response = await fetchDirectly(`${addressOf(server)}/auth/keys`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ code, code_verifier: verifier, code_challenge_method: "S256" }),
    signal: AbortSignal.timeout(30_000),
  }).catch(() => Promise.reject(new Error("OpenRouter cannot be reached.")));
  const key = readPath(await response.json().catch(() => {}), ["key"]);
  if (typeof key === "string" && key) return key;
  throw new Error(`OpenRouter gave no key (HTTP ${response.status}).`);
}

function randomText(): string {
  return base64url(crypto.getRandomValues(new Uint8Array(32)));
}

function base64url(bytes: Uint8Array): string {
  return bytes.toBase64({ alphabet: "base64url", omitPadding: true });
}
