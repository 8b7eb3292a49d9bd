import { z } from "zod";
import { type BridgeCommand, bridgeCommand } from "../../../commands/bridge.ts";
import type { Game } from "../../../core/games/game.ts";
import type { Demo } from "../demo.ts";
import type { GameSummary, Look, Scan, ShownGame } from "../page/wire.ts";
import { sceneOf, vitalOf } from "../scene.ts";
import { actorOf, describeParameters, entriesAfter } from "../timeline.ts";

const MAX_ORDERS = 12;
const USED_ACTIONS = ["scan", "create_ai_player", "follow", "move_to"];
const SCAN_RANGE = 24;

const cursor = z.int().min(0).default(0);
const side = 4 * SCAN_RANGE;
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
      description: "What the dashboard shows, with the timeline after two cursors.",
      input: { game: z.string().optional(), events: cursor, journal: cursor },
      readOnly: true,
      run({ game = "", ...cursors }, { bridge: { core: { games, holds } } }): Look {
        const shown = games.get(game) ?? games.all.at(0);
        return {
          games: games.all.map(summarize),
          shown: shown && detail(shown, demo),
          heldBy: [
            ...holds.stopped(shown) ? ["you"] : [],
            ...holds.agents.map((it) => `agent ${it}`),
          ],
          demoRunning: demo.isRunning,
          entries: entriesAfter(games, cursors),
          cursors: { events: games.events.latest, journal: games.journal.latest },
        };
      },
    }),
    scan: bridgeCommand({
      description: "The terrain around a place, without an entry in the journal.",
      input: { x: z.number(), y: z.number(), z: z.number().optional() },
      readOnly: true,
      async run(centre, { bridge: { core }, caller, scope }): Promise<Scan> {
        const game = core.games.choose(caller, scope.game);
        return SCAN.parse(await game.poll("scan", { ...centre, range: SCAN_RANGE }));
      },
    }),
  };
}

function summarize({ name, link, status, stale, readings, state, attention }: Game): GameSummary {
  return {
    name,
    link: link.kind,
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
  return {
    ...summarize(game),
    isDemo: demo.isRunning && game.name === "demo",
    can: USED_ACTIONS.filter((name) => game.findAction(name)),
    scene: sceneOf(game.state),
    orders: inTurn.slice(0, MAX_ORDERS).map((order) => {
      const { id, by, action, parameters } = order.record;
      const status = queue.isPaused(order) ? "paused" : order.status;
      return { id, ...actorOf(by), action, parameters: describeParameters(parameters), status };
    }),
    moreOrders: Math.max(0, orders.length - MAX_ORDERS),
    busy: queue.busy,
    leasedTo: game.lease.holder?.label,
  };
}
