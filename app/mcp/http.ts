import {
  createMcpHandler,
  isLegacyRequest,
  type McpHttpHandler,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { onAbort } from "../../lib/async.ts";
import type { Host } from "../host/host.ts";
import { readBody, refuse } from "../host/http/guard.ts";
import type { Handler } from "../host/http/routes.ts";
import { bearerToken } from "../home/tokens.ts";
import { createServer, createSessionServer } from "./server.ts";

/** Clients seldom end their sessions, so past this many the longest unused one goes. */
const MAX_SESSIONS = 64;

/** One agent's side of `/mcp`. */
class AgentEndpoint {
  #host: Host;
  #agent: string;
  /** The 2026 revision has no sessions, so there an agent is one connection. */
  #sessionless: McpHttpHandler;
  #sessions = new Map<string, WebStandardStreamableHTTPServerTransport>();

  constructor(host: Host, agent: string) {
    this.#host = host;
    this.#agent = agent;
    const connection = host.connect({ agent, client: { id: agent } });
    this.#sessionless = createMcpHandler(() => createServer(connection), { legacy: "reject" });
    connection.toolsChanged.add(() => this.#sessionless.notify.toolsChanged());
    onAbort(host.closing, () => {
      for (const open of [this.#sessionless, ...this.#sessions.values()]) open.close();
    });
  }

  async handle(request: Request, parsedBody: unknown): Promise<Response> {
    const id = request.headers.get("mcp-session-id");
    if (id === null) {
      if (await isLegacyRequest(request, parsedBody)) return this.#openSession(request, parsedBody);
      return this.#sessionless.fetch(request, { parsedBody });
    }
    const session = this.#sessions.get(id);
    if (!session) return refuse(404, "The session has ended. Initialize again.");
    this.#sessions.delete(id);
    this.#sessions.set(id, session);
    return await session.handleRequest(request, { parsedBody });
  }

  async #openSession(request: Request, parsedBody: unknown): Promise<Response> {
    const id = crypto.randomUUID();
    const session = new WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: () => id });
    const connection = this.#host.connect({ agent: this.#agent, client: { id } });
    await createSessionServer(connection, () => {
      this.#sessions.delete(id);
      connection.close();
    }).connect(session);
    const response = await session.handleRequest(request, { parsedBody });
    if (session.sessionId) this.#sessions.set(id, session);
    else await session.close();
    const [unusedLongest] = this.#sessions.values();
    if (this.#sessions.size > MAX_SESSIONS) await unusedLongest.close();
    return response;
  }
}

/** Streamable HTTP, for both MCP revisions. The bearer token says which agent is calling. */
export function mcpEndpoint(host: Host): Handler {
  const endpoints = new Map<string, AgentEndpoint>();
  return async (request) => {
    const agent = host.services.roster.holderOf(bearerToken(request), host.token);
    if (agent === undefined) {
      return refuse(
        401,
        "Send a bearer token: an agent's, or with no agents the one in state/token.",
      );
    }
    const body = request.method === "POST" ? await readBody(request) : undefined;
    if (body instanceof Response) return body;
    const parsed = body === undefined
      ? undefined
      : await Promise.try(JSON.parse, body).catch(() => null);
    if (parsed === null) {
      const error = { code: -32700, message: "The body is not a JSON-RPC message." };
      return Response.json({ jsonrpc: "2.0", id: null, error }, { status: 400 });
    }
    return endpoints.getOrInsertComputed(agent, () => new AgentEndpoint(host, agent)).handle(
      request,
      parsed,
    );
  };
}
