import type { DialLink } from "../dial.ts";
import { choose, Finder } from "./finder.ts";
import { hostOf, portsOf, SETTINGS, type Settings } from "./settings.ts";
import { scan } from "./targets.ts";

/** An entry's settings are one object until it changes, so its finder outlives a connection. */
const finders = new WeakMap<Settings, Finder>();

/** Any Unity game that runs the UnityInfoBridge mod. */
export default {
  settings: SETTINGS,

  async discover(given): Promise<Settings> {
    const { runtime } = choose(await scan(hostOf(given), portsOf(given)), given);
    return { ...given, product: runtime.product_name || undefined };
  },

  connect(context): Promise<void> {
    if (!finders.has(context.settings)) finders.set(context.settings, new Finder(context));
    return finders.get(context.settings)!.connect();
  },
} satisfies DialLink<typeof SETTINGS>;
