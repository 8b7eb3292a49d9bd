import { z } from "tagalong";
import type { Caller } from "../../core/access/caller.ts";
import { gameWords, isFogged, visibleOrder } from "../../core/access/fog.ts";
import type { Game } from "../../core/games/game.ts";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description:
    "Show the connected games, their open orders, whether the player has pressed Stop, and any problems.",
  input: {
    all: z.boolean().optional().describe("Also every open order and the host's process id"),
  },
  readOnly: true,
  needs: "nothing",
  scriptable: true,
  filtersFog: true,
  run({ all }, { bridge, caller }) {
    const { games, holds, turns } = bridge.core;
    const visible = games.visibleTo(caller);
    const own = games.peek(caller);
    const isStopped = (own || !visible.length ? [own] : visible).some((it) => holds.stopped(it));
    const held = [...isStopped ? ["the player"] : [], ...holds.agents.map((it) => `agent ${it}`)];
    // Problems quote the player's files, which may name anything.
    const problems = isFogged(caller) ? [] : Object.values(bridge.problems()).flat();
    const launchable = games.launchableBy(caller);
    return {
      games: visible.map((game) => ({
        ...describe(game, caller, all ? Infinity : 10),
        stopped_by_player: holds.stopped(game) || undefined,
      })),
      using: own || !games.get(caller.game ?? "")
        ? caller.game
        : "a world that has gone: see use_game",
      launch_game_can_start: launchable.length ? launchable : undefined,
      rules_held_by: held.length ? held : undefined,
      turn: turns?.current,
      host_pid: all ? Deno.pid : undefined,
      problems: problems.length ? problems : undefined,
    };
  },
});

function describe(game: Game, caller: Caller, most: number): Record<string, unknown> {
  const { name, link, status, queue, attention, lease } = game;
  const orders = queue.orders.filter((it) => visibleOrder(caller, it.record));
  return {
    name,
    link: link.kind,
    status,
    state_age: game.readings ? Math.round(game.age * 10) / 10 : undefined,
    actions: game.actions.length,
    orders: orders.slice(0, most).map((order) => {
      const { id, action, parameters, by, status } = order.record;
      return {
        id,
        action,
        parameters,
        by,
        status: queue.isPaused(order) ? "paused" : status,
        progress: gameWords(caller, order.lastReport),
      };
    }),
    more_orders: orders.length > most ? orders.length - most : undefined,
    busy_with_other_order: queue.busy || undefined,
    attention: attention && (gameWords(caller, attention) ?? { id: attention.id }),
    leased_to: lease.holder?.label,
  };
}
