import { TagalongError } from "../../../lib/errors.ts";

export interface Listening {
  port: number;
  close(): Promise<unknown>;
}

export function isLoopback(hostname: string): boolean {
  return ["127.0.0.1", "localhost", "::1", "[::1]"].includes(hostname.toLowerCase());
}

/** Serves on both loopback addresses, since `localhost` may mean either, and on `extra` if given. */
export function listen(
  port: number,
  extra: string | undefined,
  handler: Deno.ServeHandler<Deno.NetAddr>,
): Listening {
  const servers: Deno.HttpServer<Deno.NetAddr>[] = [];
  const close = (): Promise<unknown> =>
    Promise.all(servers.toReversed().map((it) => it.shutdown()));
  for (const hostname of addresses(extra)) {
    try {
      servers.push(Deno.serve({ hostname, port, onListen(): void {} }, handler));
      port = servers[0].addr.port;
    } catch (error) {
      const taken = error instanceof Deno.errors.AddrInUse;
      // Not every machine has IPv6.
      if (hostname === "::1" && !taken) continue;
      close();
      throw taken ? portInUse(port) : new TagalongError(
        "failed",
        `Cannot listen on ${hostname}:${port}: ${(error as Error).message}`,
      );
    }
  }
  return { port, close };
}

function portInUse(port: number): TagalongError {
  return new TagalongError(
    "port_in_use",
    `Port ${port} is held by another program, such as a game's old MCP server. Close that ` +
      "program, or set TAGALONG_PORT to a free port and give the game's mod the same one.",
  );
}

function addresses(extra: string | undefined): string[] {
  if (!extra || isLoopback(extra)) return ["127.0.0.1", "::1"];
  if (extra === "0.0.0.0") return [extra, "::1"];
  return extra === "::" ? [extra] : ["127.0.0.1", "::1", extra];
}
