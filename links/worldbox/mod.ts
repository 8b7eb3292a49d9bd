import type { DialContext, DialLink } from "../dial.ts";
import { Access, turnedAway } from "./access.ts";
import { readCatalogue, WATCHES } from "./catalogue.ts";
import { WorldBoxLink } from "./link.ts";
import { followPulse } from "./pulse.ts";
import { SETTINGS, type Settings } from "./settings.ts";
import { tooOld } from "./version.ts";

/** The folder is saved and the token is not, so a new token or port in the mod's file is followed. */
async function discover(given: Settings): Promise<Settings> {
  return { folder: (await Access.open(given)).folder };
}

async function connect({ settings, signal, add }: DialContext<Settings>): Promise<void> {
  const access = await Access.open(settings, signal);
  const capabilities = await access.get("/capabilities");
  if (capabilities.error) throw turnedAway(capabilities);
  const actions = readCatalogue(capabilities.commands);
  const gone = new AbortController();
  const outdated = tooOld(capabilities.mod_version);
  const link = new WorldBoxLink(access, { anyPath: settings.any_path, outdated }, gone.signal);
  link.game = add({ link, actions, watches: WATCHES });
  if (outdated) link.game.problems = [outdated];
  link.game.leave(await followPulse(link.game, access, { signal, onFrame: () => link.sawFrame() }));
  gone.abort();
}

/** WorldBoxBridge, the BepInEx mod of worldbox-mcp. */
export default { settings: SETTINGS, discover, connect } satisfies DialLink<typeof SETTINGS>;
