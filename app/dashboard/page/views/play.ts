/** One game: its map, its companion, its orders, and what has happened. */
import { act } from "../act.ts";
import { type Child, h, type View } from "../dom.ts";
import { focusOf, refresh } from "../feed.ts";
import { paint } from "../map.ts";
import { model } from "../model.ts";
import type { GameSummary, OpenOrder, ShownGame } from "../wire.ts";
import { badge, button, card, note } from "./parts.ts";
import { startDemo } from "./start.ts";
import { timeline } from "./timeline.ts";
import { vitals } from "./vitals.ts";

export function play(): Child {
  const { shown } = model.look!;
  return h(
    "div.play",
    {},
    h(
      "div.column",
      {},
      shown
        ? [world(shown), h("div.pair", {}, hasBody(shown) && vitals(shown), orders(shown))]
        : noGame(),
    ),
    timeline(),
  );
}

function hasBody({ scene, can }: ShownGame): boolean {
  return scene.vitals.length > 0 || scene.inventory.length > 0 || can.includes("create_ai_player");
}

function noGame(): View {
  return h(
    "section.card.empty",
    {},
    h("img", { src: "/dashboard/icon.svg", alt: "" }),
    h("h1", {}, "No game is connected"),
    h("p", {}, "Start a game that has its mod, and it appears here. Or try the demo meanwhile."),
    button("Start the demo", startDemo, ".primary"),
  );
}

function world(game: ShownGame): View {
  const { games } = model.look!;
  const focus = focusOf(game);
  const scan = model.terrain?.game === game.name ? model.terrain.scan : undefined;
  return h(
    "section.card.world",
    { "aria-label": "Game" },
    h(
      "header",
      {},
      h(
        "div.row",
        {},
        games.length > 1 ? games.map(gameButton) : h("h1", {}, game.name),
        status(game),
      ),
      game.isDemo && button("End demo", () => act("dashboard.end_demo"), ".plain"),
    ),
    focus
      ? [
        h("canvas", {
          role: "img",
          "aria-label": `Map around x ${Math.round(focus.x)}, y ${Math.round(focus.y)}`,
          drawn: (canvas: HTMLCanvasElement) => paint(canvas, { scene: game.scene, focus, scan }),
        }),
        legend(game),
        folded(),
      ]
      : state(),
  );
}

function gameButton({ name }: GameSummary): View {
  function choose(): void {
    model.game = name;
    model.state = undefined;
    refresh();
  }
  const isShown = name === model.look!.shown!.name;
  return button(name, choose, "", { key: name, "aria-pressed": isShown });
}

function status({ status, stale }: GameSummary): View {
  if (status === "frozen") return badge("Paused or frozen", "warn");
  return stale ? badge("No recent state", "quiet") : badge("Live", "good");
}

function legend({ isDemo }: ShownGame): View {
  const marks = { player: "You", agent: "Companion", enemy: "Enemy", item: "Item" };
  return h(
    "div.row.spread.legend",
    {},
    h(
      "div.row",
      {},
      Object.entries(marks).map(([kind, text]) => h("span.mark", { "data-kind": kind }, text)),
    ),
    isDemo && h("span", {}, "Walk with ", [..."←↑↓→"].map((key) => h("kbd", {}, key))),
  );
}

function state(): View {
  return h("pre", { tabindex: 0, "aria-label": "State" }, model.state ?? "Reading…");
}

function folded(): View {
  function ontoggle({ target }: Event): void {
    model.showsState = (target as HTMLDetailsElement).open;
    refresh("state");
  }
  const summary = h("summary", {}, "What the AI sees");
  return h("details", { ontoggle, open: model.showsState }, summary, state());
}

function orders({ name, orders, moreOrders, busy, leasedTo, can, scene }: ShownGame): View {
  const order = (label: string, command: string, look?: string): View =>
    button(label, () => act(command, {}, name), look);
  return card(
    "Orders",
    {},
    orders.length
      ? h("ul.list", {}, orders.map(openOrder))
      : note(busy ? "The game is busy with an order of its own." : "Nothing is running."),
    moreOrders > 0 && note(`And ${moreOrders} more.`),
    leasedTo && note(`Leased to ${leasedTo}: other agents wait.`),
    h(
      "div.row.foot",
      {},
      scene.companion
        ? [
          can.includes("follow") && order("Follow me", "follow"),
          can.includes("move_to") && scene.human && order("Come here", "move_to_player"),
        ]
        : can.includes("create_ai_player") &&
          order("Bring in the companion", "create_ai_player", ".primary"),
    ),
  );
}

function openOrder({ id, kind, who, action, parameters, status }: OpenOrder): View {
  return h(
    "li",
    { key: id },
    h(
      "div.row.spread",
      {},
      h("strong", {}, action),
      badge(status, status === "running" ? "good" : "quiet"),
    ),
    note(h("span.mark", { "data-kind": kind }, who), parameters && ` · ${parameters}`),
  );
}
