import type { Caller } from "../../core/access/caller.ts";
import { TagalongError } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";
import { choose } from "./choose.ts";
import { finders } from "./finders.ts";
import type { Handler } from "./handler.ts";
import { hostOf, portsOf, type Settings } from "./settings.ts";
import { scan, type Target } from "./targets.ts";

/** The settings are empty if config.jsonc has no Unity game. */
type Search = { settings: Settings; caller: Caller; port?: number };

const SET_UP = "The player can press Connect beside Unity in the dashboard.";

/** The three tools that UnityInfoMCP answered itself. */
export const CONNECTION: Record<string, Handler> = {
  async bridge_status({ include_capabilities = true }, { ask, port }): Promise<Fields> {
    const [ping, capabilities] = await Promise.all([
      ask("ping", { include_runtime: true }),
      include_capabilities ? ask("get_capabilities") : undefined,
    ]);
    return { connected: true, selected_port: port, ping, capabilities };
  },
  list_bridge_targets: listTargets,
  select_bridge_target: selectTarget,
};

/** The same three, while no game is connected. */
export const WITHOUT_GAME: Record<string, (params: Fields, search: Search) => Promise<Fields>> = {
  async bridge_status(_, { settings }): Promise<Fields> {
    try {
      const { port } = choose(await look(settings), settings);
      const next = finders.has(settings) ? "select_bridge_target connects it." : SET_UP;
      return { connected: false, reason: `A game answers on port ${port}. ${next}` };
    } catch (error) {
      return { connected: false, reason: TagalongError.from(error).message };
    }
  },
  list_bridge_targets: listTargets,
  select_bridge_target: selectTarget,
};

async function listTargets(params: Fields, { settings, port }: Search): Promise<Fields> {
  const found = await look(settings, params.probe_timeout_sec as number | undefined);
  const targets = found.map(({ port, runtime }) => ({
    port,
    status: runtime ? "ok" : "busy",
    ...params.include_runtime !== false && runtime,
  }));
  return { targets, count: targets.length, selected_port: port };
}

/** Only the caller moves: rules and other agents stay with the game that they had. */
async function selectTarget({ port, auto_select }: Fields, search: Search): Promise<Fields> {
  const { settings, caller } = search;
  const finder = finders.get(settings);
  if (!finder) throw new TagalongError("no_game", `No Unity game is set up. ${SET_UP}`);
  const anyPort = auto_select || port === undefined;
  const target = (await look(settings)).find((it) => it.runtime && (anyPort || it.port === port));
  if (!target) {
    const problem = `No Unity game answers${anyPort ? "" : ` on port ${port}`}.`;
    throw new TagalongError("no_game", `${problem} list_bridge_targets shows those that do.`);
  }
  const game = await finder.gameAt(target, caller);
  caller.chosen = { name: game.name, identity: game.identity };
  return { game: game.name, selected_port: target.port, ...target.runtime };
}

function look(settings: Settings, seconds?: number): Promise<Target[]> {
  return scan(hostOf(settings), portsOf(settings), seconds);
}
