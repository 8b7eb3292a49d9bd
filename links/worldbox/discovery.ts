import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { parse } from "ini";
import { z } from "zod";
import { TagalongError } from "../../lib/errors.ts";
import { JsoncFile } from "../../lib/jsonc.ts";
import { thisMachine } from "../../lib/machine.ts";
import { steamLibraries } from "../../lib/steam.ts";
import { schemaReader } from "../../lib/validate.ts";
import { pathVariable, portVariable, variable } from "../settings.ts";
import type { Address } from "./http.ts";
import type { Settings } from "./settings.ts";

const CONFIG = "BepInEx/config/WorldBoxBridge.cfg";
const AGENTS_FILE = "BepInEx/config/WorldBoxBridge.agents.json";

const AGENTS = z.object({
  agents: z.array(z.object({ id: z.string(), token: z.string(), role: z.string().default("god") })),
});

export type ModAgent = z.output<typeof AGENTS>["agents"][number];

/** Where the mod listens, and every token that may open it. */
export interface Installation {
  folder?: string;
  address: Address;
  /** The one that the player gave, in the entry or the environment. */
  givenToken?: string;
  configToken?: string;
  agents: ModAgent[];
  /** What is wrong in the mod's files, which may be why no token works. */
  faults: string[];
}

/** Each setting comes from the entry, the replaced server's variables, the mod's file or a default. */
export async function findInstallation(settings: Settings): Promise<Installation> {
  const givenToken = settings.token ?? variable("WORLDBOX_MCP_TOKEN");
  const named = settings.folder ?? pathVariable("WORLDBOX_MCP_WORLDBOX_DIR") ??
    pathVariable("WORLDBOX_DIR");
  const folder = await firstWithMod(named ? [named] : usualFolders());
  if (!folder && !givenToken && !settings.tokens) {
    throw new TagalongError(
      "no_game",
      `There is no ${CONFIG} in ${named ?? "any of Steam's usual folders"}. Start WorldBox once ` +
        'with the mod, or give the game\'s "folder".',
    );
  }
  const bridge = folder &&
    parse(new TextDecoder().decode(await readFile(join(folder, CONFIG)))).Bridge;
  const address = {
    host: settings.host ?? variable("WORLDBOX_MCP_BRIDGE_HOST") ?? (bridge?.host || "127.0.0.1"),
    port: settings.port ?? portVariable("WORLDBOX_MCP_BRIDGE_PORT") ?? Number(bridge?.port || 8723),
  };
  const faults = folder && !bridge?.token ? [`${CONFIG} has no token under [Bridge].`] : [];
  // With an agents file that is missing or faulty, the mod too goes by the token in its config.
  const agents = !folder ? [] : await readAgents(join(folder, AGENTS_FILE)).catch((error) => {
    if (error.code !== "ENOENT") faults.push(error.message);
    return [];
  });
  return { folder, address, givenToken, configToken: bridge?.token, agents, faults };
}

async function readAgents(path: string): Promise<ModAgent[]> {
  const file = new JsoncFile(path, await readFile(path));
  const { data, error } = AGENTS.safeParse(file.read(schemaReader({})));
  if (error) throw file.error(error.issues[0]);
  return data.agents;
}

async function firstWithMod(folders: string[]): Promise<string | undefined> {
  for (const folder of folders) {
    if (await stat(join(folder, CONFIG)).catch(() => {})) return folder;
  }
}

/** Steam's own libraries, and on Windows the places where a copy is often put. */
function usualFolders(): string[] {
  const machine = thisMachine();
  const guesses = [...machine.os === "windows" ? "CDEFGHIJKLMNOPQRSTUVWXYZ" : ""].flatMap((drive) =>
    ["Program Files (x86)/Steam", "Program Files/Steam", "SteamLibrary", "Steam", "GAMES"]
      .map((library) => `${drive}:/${library}/steamapps`)
  );
  return [...steamLibraries(machine), ...guesses].map((it) => join(it, "common", "worldbox"));
}
