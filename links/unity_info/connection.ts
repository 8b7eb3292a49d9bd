import { TagalongError } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";
import type { Handler } from "./link.ts";

/** The three tools that UnityInfoMCP answered itself. */
export const CONNECTION: Record<string, Handler> = {
  async bridge_status({ include_capabilities = true }, { ask, port }): Promise<Fields> {
    const [ping, capabilities] = await Promise.all([
      ask("ping", { include_runtime: true }),
      include_capabilities ? ask("get_capabilities") : undefined,
    ]);
    return { connected: true, selected_port: port, ping, capabilities };
  },

  async list_bridge_targets(params, { finder, port }): Promise<Fields> {
    const found = await finder.scan(params.probe_timeout_sec as number | undefined);
    const targets = found.map(({ port, runtime }) => ({
      port,
      status: runtime ? "ok" : "busy",
      ...params.include_runtime !== false && runtime,
    }));
    return { targets, count: targets.length, selected_port: port };
  },

  /** Only the caller moves: rules and other agents stay with the game that they had. */
  async select_bridge_target({ port, auto_select }, { finder, caller }): Promise<Fields> {
    const anyPort = auto_select || port === undefined;
    const target = (await finder.scan()).find((it) => it.runtime && (anyPort || it.port === port));
    if (!target) {
      const problem = `No Unity game answers${anyPort ? "" : ` on port ${port}`}.`;
      throw new TagalongError("no_game", `${problem} list_bridge_targets shows those that do.`);
    }
    const { name } = await finder.gameAt(target, caller);
    caller.game = name;
    return { game: name, selected_port: target.port, ...target.runtime };
  },
};
