import { z } from "zod";
import { type BridgeCommand, bridgeCommand } from "../../../commands/bridge.ts";
import type { Game } from "../../../core/games/game.ts";
import type { Games } from "../../../core/games/games.ts";
import type { Demo } from "../demo.ts";
import { actionInWords } from "../page/parts/phrases.ts";
import type { GameSummary, Look, Scan, ShownGame } from "../page/wire.ts";
import { sceneOf, vitalOf } from "../scene.ts";
import { timelineAfter } from "../timeline.ts";
import { actorOf, agentTitle, appTitle, DEMO, gameTitle } from "../titles.ts";

const MAX_ORDERS = 12;
const USED_ACTIONS = ["scan", "create_ai_player", "follow", "move_to"];
/** The demo is small, and the map is often at its edge. */
const SCAN_RANGE = { usual: 24, demo: 36 };

const cursor = z.int().min(0).default(0);
const side = 96;
const SCAN: z.ZodType<Scan> = z.object({
  view: z.enum(["side", "top"]),
  left: z.number(),
  top: z.number(),
  rows: z.array(z.array(z.string().max(200)).max(side)).max(side),
});

/** The page asks, so a closed or slow page costs nothing, however fast games report. */
export function feedCommands(demo: Demo): Record<string, BridgeCommand> {
  return {
    look: bridgeCommand({
      description: "What the dashboard shows, with the timeline after its cursors.",
      input: {
        game: z.string().optional(),
        events: cursor,
        journal: cursor,
        orders: z.array(z.string()).default([]),
      },
      readOnly: true,
      run({ game = "", ...cursors }, { bridge: { core: { games, holds, callers } } }): Look {
        const shown = games.get(game) ?? games.all.at(0);
        return {
          games: games.all.map(summarize),
          shown: shown && detail(shown, demo),
          closed: shown ? undefined : lastToLeave(games),
          stopped: holds.stopped(shown),
          heldRules: holds.agents.map(agentTitle),
          listeners: [...callers].filter(({ client }) => client)
            .map(({ name, client, lastCallAt }) => ({
              title: appTitle(client!.title ?? agentTitle(name)),
              lastCallAt,
            })),
          demoRunning: demo.isRunning,
          ...timelineAfter(games, cursors),
        };
      },
    }),
    scan: bridgeCommand({
      description: "The terrain around a place, without an entry in the journal.",
      input: { x: z.number(), y: z.number(), z: z.number().optional() },
      readOnly: true,
      async run(centre, { bridge: { core }, caller, scope }): Promise<Scan> {
        const game = core.games.choose(caller, scope.game);
        const range = game.name === DEMO ? SCAN_RANGE.demo : SCAN_RANGE.usual;
        return SCAN.parse(await game.poll("scan", { ...centre, range }));
      },
    }),
  };
}

function lastToLeave({ events }: Games): string | undefined {
  const left = events.after(0).findLast(({ type, fromGame }) => type === "game_left" && !fromGame);
  return left?.game === undefined || left.game === DEMO ? undefined : gameTitle(left.game);
}

function summarize({ name, status, stale, readings, state, attention }: Game): GameSummary {
  return {
    name,
    title: gameTitle(name),
    status,
    stale: stale && readings > 0,
    health: vitalOf(state, "health"),
    attention,
  };
}

function detail(game: Game, demo: Demo): ShownGame {
  const { queue, queue: { orders } } = game;
  const inTurn = orders.toSorted((a, b) =>
    Number(b.status === "running") - Number(a.status === "running") || a.caller.rank - b.caller.rank
  );
  const isDemo = demo.isRunning && game.name === DEMO;
  return {
    ...summarize(game),
    isDemo,
    can: USED_ACTIONS.filter((name) => game.findAction(name)),
    scene: sceneOf(isDemo ? { ...game.state, entities: demo.entities } : game.state),
    orders: inTurn.slice(0, MAX_ORDERS).map((order) => {
      const { id, actor, action, parameters } = order.record;
      const status = queue.isPaused(order) ? "paused" : order.status;
      return { id, ...actorOf(actor), action, ...actionInWords(action, parameters), status };
    }),
    moreOrders: Math.max(0, orders.length - MAX_ORDERS),
    busy: queue.busy,
    leasedTo: game.lease.holder?.label,
    problems: game.problems,
  };
}
