import { z } from "tagalong";
import { bridgeCommand, type BridgeContext, type BuiltIn } from "../../commands/bridge.ts";
import { order } from "../../core/calls/context.ts";
import { TagalongError } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";

/** The actions that help to find a game, as commands that also work while none is connected. */
export default {
  bridge_status: finding("bridge_status", "Tell whether a Unity game answers, or why none does.", {
    include_capabilities: z.boolean().optional(),
  }),
  list_bridge_targets: finding("list_bridge_targets", "List the Unity games that have the mod.", {
    include_runtime: z.boolean().optional(),
    probe_timeout_sec: z.number().min(0.1).max(10).optional(),
  }),
  select_bridge_target: finding(
    "select_bridge_target",
    "Send your own calls to the Unity game on a port, or else to the first.",
    { port: z.int().min(1).max(65535).optional(), auto_select: z.boolean().optional() },
  ),
};

function finding(name: string, description: string, input: z.ZodRawShape): BuiltIn {
  return bridgeCommand({
    description,
    input,
    listed: false,
    readOnly: true,
    scriptable: true,
    run: (args, context) => run(name, args, context),
  }) as BuiltIn;
}

async function run(name: string, args: Fields, context: BridgeContext): Promise<unknown> {
  const { bridge: { core, launcher }, caller, scope } = context;
  if (core.games.peek(caller, scope.game)?.findAction(name)) return order(core, scope, name, args);
  const entries = (await launcher.entries())
    .filter((it) => it.link === "unity-info" && caller.seesGame(it.name));
  const entry = entries.find((it) => it.name === (scope.game ?? caller.game)) ?? entries.at(0);
  if (entry && core.games.get(entry.name)) {
    return order(core, { ...scope, game: entry.name }, name, args);
  }
  if (!entry && caller.rights.games) {
    throw new TagalongError("forbidden", `No Unity game is among the games of ${caller.label}.`);
  }
  const { WITHOUT_GAME } = await import("../../links/unity_info/connection.ts");
  return WITHOUT_GAME[name](args, { settings: entry?.settings ?? {}, caller });
}
