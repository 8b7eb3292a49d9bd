import { z } from "zod";
import type { Ask, Extras, Resource, ResourceContent } from "../known_game.ts";

const OPTIONAL = z.string().optional().catch(undefined);
const RESOURCE = z.object({
  uri: z.string(),
  name: z.string(),
  description: OPTIONAL,
  mimeType: OPTIONAL,
});

/** A GABP mod's own resources. Most mods have none, and a game that is closed shows none. */
async function resources(ask: Ask): Promise<Resource[]> {
  const listed = await ask("gabp_list_resources").catch(() => undefined);
  return [listed?.resources].flat().flatMap((it) => RESOURCE.safeParse(it).data ?? []);
}

async function read(uri: string, ask: Ask): Promise<ResourceContent | undefined> {
  if (!(await resources(ask)).some((it) => it.uri === uri)) return undefined;
  const { content, encoding, ...rest } = await ask("gabp_read_resource", { uri });
  const mimeType = OPTIONAL.parse(rest.mimeType);
  const text = typeof content === "string" ? content : JSON.stringify(content ?? null);
  return encoding === "base64" ? { mimeType, blob: text } : { mimeType, text };
}

export default { resources, read } satisfies Extras;
