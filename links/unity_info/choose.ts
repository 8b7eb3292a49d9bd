import { quote, TagalongError } from "../../lib/errors.ts";
import { hostOf, portsOf, type Settings } from "./settings.ts";
import type { Runtime, Target } from "./targets.ts";

/** The one target that the settings mean, or an error that says what was found instead. */
export function choose(
  targets: Target[],
  settings: Settings,
  isNew: (runtime: Runtime) => boolean = () => true,
): Required<Target> {
  const running = targets.filter((it): it is Required<Target> => it.runtime !== undefined);
  const wanted = settings.product?.trim().toLowerCase();
  const named = running.filter((it) =>
    wanted === undefined || it.runtime.product_name.trim().toLowerCase() === wanted
  );
  const fitting = named.filter(({ runtime }) => isNew(runtime));
  if (fitting.length === 1) return fitting[0];
  const list = running.map(({ port, runtime }) => `${quote(runtime.product_name)} on port ${port}`);
  const found = list.length ? ` Running: ${list.join(", ")}.` : "";
  if (fitting.length) {
    throw new TagalongError("several_games", `Set "product" or "port" to choose one.${found}`);
  }
  throw new TagalongError("no_game", whyNone(targets, settings, named.length > 0) + found);
}

function whyNone(targets: Target[], settings: Settings, hasCopy: boolean): string {
  if (hasCopy) {
    return "A copy that was already running does not take its place. Start the game again.";
  }
  const silent = targets.find(({ runtime }) => !runtime);
  if (silent) return `Port ${silent.port} is open but silent; the game may still be loading.`;
  const ports = portsOf(settings);
  const where = ports.length > 3 ? `${ports[0]} to ${ports.at(-1)}` : ports.join(", ");
  const game = settings.product ? quote(settings.product) : "Unity game";
  return `No ${game} answers on ${hostOf(settings)}, port ${where}. Start it with UnityInfoBridge.`;
}
