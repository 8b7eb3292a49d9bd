import {
  ProtocolError,
  ProtocolErrorCode,
  ResourceNotFoundError,
  type Server,
} from "@modelcontextprotocol/server";
import type { Connection } from "../host/connection/connection.ts";

const mimeType = "application/json";

/** Each is a command's result, so it shows a caller no more than the command would. */
const RESOURCES = [
  { name: "state", command: "get_game_state", description: "A summary of the game's state" },
  { name: "rules", command: "get_contingency", description: "Each rule, and why it fires or not" },
  { name: "events", command: "get_events", description: "What has happened lately" },
].map((resource) => ({ ...resource, uri: `tagalong://${resource.name}` }));

export function addResources(server: Server, connection: Connection): void {
  server.setRequestHandler("resources/list", () => ({
    resources: RESOURCES.map(({ uri, name, description }) => ({
      uri,
      name,
      description,
      mimeType,
    })),
  }));
  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [] }));
  server.setRequestHandler("resources/read", async ({ params: { uri } }) => {
    const resource = RESOURCES.find((it) => it.uri === uri);
    if (!resource) throw new ResourceNotFoundError(uri);
    const { value, error, text } = await connection.call(resource.command, {}, { whole: true });
    if (error) throw new ProtocolError(ProtocolErrorCode.InternalError, text);
    return { contents: [{ uri, mimeType, text: JSON.stringify(value) }] };
  });
}
