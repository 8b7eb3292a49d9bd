import type { DialLink } from "../dial.ts";
import { choose } from "./choose.ts";
import { Finder } from "./finder.ts";
import { finders } from "./finders.ts";
import { hostOf, portsOf, SETTINGS, type Settings } from "./settings.ts";
import { scan } from "./targets.ts";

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
