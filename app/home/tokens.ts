import { join } from "node:path";
import { hash, hmac } from "../../lib/hash.ts";
import { readIfPresent, writeAtomically } from "../../lib/files.ts";

/** `token` controls the bridge. `game_token` only admits mods, when it listens beyond loopback. */
export type TokenName = "token" | "game_token";

export function readToken(home: string, name: TokenName = "token"): string | undefined {
  return new TextDecoder().decode(readIfPresent(join(home, "state", name))).trim() || undefined;
}

/** The stored token, or a new one in a file that only this user can read. */
export function ensureToken(home: string, name: TokenName = "token"): string {
  const stored = readToken(home, name);
  if (stored) return stored;
  const token = crypto.getRandomValues(new Uint8Array(32)).toHex();
  writeAtomically(join(home, "state", name), token);
  return token;
}

/** Compares digests, so that the time it takes says nothing about the token. */
export function sameToken(a: string, b: string): boolean {
  return hash("sha256", a) === hash("sha256", b);
}

/** Shows that a host has the token without giving it away. The port rules out a relayed answer. */
export function proof(token: string, challenge: string, port: number): string {
  return hmac(token, `${port} ${challenge}`);
}

export function bearerToken(request: Request): string {
  return request.headers.get("authorization")?.match(/^Bearer +(\S+)$/i)?.[1] ?? "";
}
