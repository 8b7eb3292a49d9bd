import { ResourceNotFoundError, type Server } from "@modelcontextprotocol/server";
import type { Resource, ResourceContent } from "../../games/known_game.ts";
import type { Connection } from "../host/connection/connection.ts";
import { extrasFor, resultOf } from "./extras.ts";

const mimeType = "application/json";

const OWN = [
  { name: "state", command: "get_game_state", description: "A summary of the game's state" },
  { name: "rules", command: "get_contingency", description: "Each rule, and why it fires or not" },
  { name: "events", command: "get_events", description: "What has happened lately" },
].map((resource) => ({ ...resource, uri: `tagalong://${resource.name}` }));

export function addResources(server: Server, connection: Connection): void {
  server.setRequestHandler("resources/list", async () => ({
    resources: (await list(connection)).filter((it) => !isTemplate(it)),
  }));
  server.setRequestHandler("resources/templates/list", async () => ({
    resourceTemplates: (await list(connection)).filter(isTemplate)
      .map(({ uri, ...rest }) => ({ uriTemplate: uri, ...rest })),
  }));
  server.setRequestHandler("resources/read", async ({ params: { uri } }) => ({
    contents: [{ uri, ...await read(connection, uri) }],
  }));
}

async function list(connection: Connection): Promise<Resource[]> {
  const own = OWN.map(({ uri, name, description }) => ({ uri, name, description, mimeType }));
  const extras = await extrasFor(connection);
  return [own, ...await Promise.all(extras.map(({ resources, ask }) => resources(ask)))].flat();
}

async function read(connection: Connection, uri: string): Promise<ResourceContent> {
  const own = OWN.find((it) => it.uri === uri);
  if (own) return { mimeType, text: JSON.stringify(await resultOf(connection, own.command)) };
  for (const { read, ask } of await extrasFor(connection)) {
    const content = await read(uri, ask);
    if (content) return content;
  }
  throw new ResourceNotFoundError(uri);
}

function isTemplate({ uri }: Resource): boolean {
  return uri.includes("{");
}
