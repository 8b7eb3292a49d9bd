import type { DialContext, DialLink } from "../dial.ts";
import { allSources, launchVariables, reach, sourcesOf } from "./discovery.ts";
import { GabpLink } from "./link.ts";
import { methodOffers } from "./methods.ts";
import { Pool } from "./pool.ts";
import { Reports } from "./reports.ts";
import { WATCHES } from "./rimworld.ts";
import { SETTINGS, type Settings } from "./settings.ts";
import { readTools } from "./tools.ts";

async function discover(given: Settings, version: string): Promise<Settings> {
  const { source, session } = await reach(await allSources(given), { version, only: given.port });
  session.close();
  return source.entry;
}

async function connect(
  { settings, signal, launchedWith, version, add }: DialContext<Settings>,
): Promise<void> {
  const sources = sourcesOf(settings, launchedWith);
  const { endpoint, session } = await reach(sources, { version, only: settings.port, signal });
  const pool = new Pool(endpoint, session);
  try {
    const reports = new Reports(session);
    await reports.subscribe();
    const offers = [
      ...methodOffers(session.offered("methods")),
      ...readTools((await session.ask("tools/list")).tools, settings.reads),
    ];
    const byName = new Map(offers.map((offer) => [offer.action.name, offer]));
    const link = new GabpLink(settings, byName, pool, reports);
    link.game = add({ link, actions: offers.map(({ action }) => action), watches: WATCHES });
    reports.deliverTo(link.game);
    link.game.leave(await session.closed);
  } finally {
    session.close();
    // Tagalong may be about to exit, which would close the sockets all the same.
    if (signal.aborted) await pool.drained();
  }
}

/** RimBridgeServer, and any other mod that speaks the Game Agent Bridge Protocol. */
export default { settings: SETTINGS, discover, connect, launchVariables } satisfies DialLink<
  typeof SETTINGS
>;
