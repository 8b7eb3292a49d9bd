import { onAbort } from "../../../lib/async.ts";
import { TagalongError } from "../../../lib/errors.ts";
import type { Host } from "../host.ts";
import { refuse } from "../http/guard.ts";
import type { Handler } from "../http/routes.ts";
import { proof, sameToken } from "../../home/tokens.ts";
import { VERSION } from "../../version.ts";
import type { Connection } from "./connection.ts";
import type { FromHost, Greeting, ToHost } from "./messages.ts";

/** The host's end of attached processes' connections. */
export function attachEndpoint(host: Host): Handler {
  return (request, url) => serveAttach(host, request, url);
}

function serveAttach(host: Host, request: Request, url: URL): Response {
  if (request.headers.get("upgrade") !== "websocket") return refuse(426, "Use a WebSocket.");
  const { socket, response } = Deno.upgradeWebSocket(request);
  const calls = new Map<number, AbortController>();
  let connection: Connection | undefined;
  const send = (message: FromHost | Greeting): void => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  };

  async function serve(message: ToHost): Promise<unknown> {
    if (!connection) {
      if (message.type !== "join" || !sameToken(message.token, host.token)) {
        throw new TagalongError("forbidden", "The host refused the token in state/token.");
      }
      connection = host.connect(message.claim);
      return void connection.toolsChanged.add(() => send({ type: "tools_changed" }));
    }
    if (message.type === "introduce") return connection.introduce(message.title);
    if (message.type === "tools") return await connection.tools();
    if (message.type !== "call") return;
    const { id, name, args, whole, game } = message;
    calls.set(id, new AbortController());
    const reply = await connection.call(name, args, {
      whole,
      game,
      signal: calls.get(id)!.signal,
      progress: (progress) => send({ type: "progress", id, progress }),
    });
    calls.delete(id);
    return reply;
  }

  const detach = onAbort(host.closing, () => socket.close());
  socket.onopen = () => {
    const signed = proof(host.token, url.searchParams.get("challenge") ?? "", host.port);
    send({ name: "tagalong", version: VERSION, home: host.home, proof: signed });
  };
  socket.onmessage = async ({ data }) => {
    let id = 0;
    try {
      const message: ToHost = JSON.parse(data);
      id = message.id;
      if (message.type === "cancel") return calls.get(id)?.abort();
      send({ type: "result", id, result: await serve(message), chosen: connection?.chosen });
    } catch (error) {
      const { code, message } = TagalongError.from(error);
      send({ type: "error", id, code, message });
      if (!connection) socket.close();
    }
  };
  socket.onclose = () => {
    detach();
    connection?.close();
  };
  return response;
}
