/**
 * How a page gets in without ever seeing the token. Whoever has the token signs a ticket for the
 * address; the page trades it, once, for a pass that any host with the same token accepts.
 */
import { createHmac } from "node:crypto";
import { sameToken } from "../home/tokens.ts";
import type { Pass } from "./page/wire.ts";

export const TICKET_MINUTES = 5;

/** The purpose comes first, so that no signature can stand in for one of another kind. */
function sign(token: string, purpose: "ticket" | "pass", text: string): string {
  return createHmac("sha256", token).update(`${purpose} ${text}`).digest("hex").slice(0, 32);
}

/** The dashboard's address, good for one tab. */
export function addressWithTicket(token: string, port: number): string {
  const stub = `${Date.now().toString(36)}-${crypto.randomUUID().slice(0, 8)}`;
  return `http://127.0.0.1:${port}/?ticket=${stub}-${sign(token, "ticket", stub)}`;
}

/** One host's side of tickets and passes. */
export class Passes {
  #token: string;
  #since: number;
  #spent = new Set<string>();

  /** A ticket from before `since` is refused, since an earlier host may have seen it spent. */
  constructor(token: string, since: number) {
    this.#token = token;
    this.#since = since;
  }

  redeem(ticket: string): Pass | undefined {
    const [time, nonce, signature = ""] = ticket.split("-");
    const stub = `${time}-${nonce}`;
    const isFresh = parseInt(time, 36) >=
      Math.max(this.#since, Date.now() - TICKET_MINUTES * 60_000);
    if (!isFresh || this.#spent.has(stub)) return;
    if (!sameToken(signature, sign(this.#token, "ticket", stub))) return;
    this.#spent.add(stub);
    const name = crypto.randomUUID();
    return { name, secret: this.secretOf(name) };
  }

  secretOf(name: string): string {
    return sign(this.#token, "pass", name);
  }
}
