import type { VNode } from "preact";
import { act } from "../act.ts";
import { model } from "../model.ts";
import { Button } from "../parts/controls.tsx";
import { Badge, Card, Note } from "../parts/layout.tsx";
import { capitalized } from "../parts/phrases.ts";
import type { OpenOrder, ShownGame } from "../wire.ts";

export function Orders({ game }: { game: ShownGame }): VNode {
  const { name, orders, moreOrders, busy, leasedTo, can, scene } = game;
  const { stopped } = model.look!;
  const order = (command: string): { disabled: boolean; onClick(): void } => ({
    disabled: stopped,
    // Not awaited: an order may last for minutes, and its button must work again meanwhile.
    onClick: () => void act(command, {}, { game: name }),
  });
  const isFollowing = orders.some(({ action }) => action === "follow");
  const canObey = scene.companion && !scene.isDead;
  return (
    <Card title="Orders">
      {orders.length
        ? <ul class="list">{orders.map((it) => <Order key={it.id} order={it} game={name} />)}</ul>
        : <Note>{busy ? "The game is busy with an order of its own." : "Nothing is running."}
        </Note>}
      {moreOrders > 0 && <Note>And {moreOrders} more.</Note>}
      {leasedTo && <Note>Leased to {leasedTo}: other agents wait.</Note>}
      {stopped && <Note>Press Resume to give orders again.</Note>}
      <div class="row foot">
        {canObey && can.includes("follow") && !isFollowing && (
          <Button {...order("follow")}>Follow me</Button>
        )}
        {canObey && can.includes("move_to") && scene.human && (
          <Button {...order("move_to_player")}>Come here</Button>
        )}
        {!canObey && can.includes("create_ai_player") && (
          <Button class="primary" {...order("create_ai_player")}>
            {scene.isDead ? "Bring the companion back" : "Bring in the companion"}
          </Button>
        )}
      </div>
    </Card>
  );
}

function Order({ order, game }: { order: OpenOrder; game: string }): VNode {
  const { id, kind, who, doing, details, status } = order;
  return (
    <li>
      <div class="row spread">
        <div class="row">
          <strong>{capitalized(doing)}</strong>
          <Badge text={status} tone={status === "running" ? "good" : "quiet"} />
        </div>
        <Button
          class="plain"
          aria-label={`End ${doing}`}
          onClick={() => act("cancel_orders", { id }, { game })}
        >
          End
        </Button>
      </div>
      <Note>
        <span class="mark" data-kind={kind}>{who}</span>
        {details && ` · ${details}`}
      </Note>
    </li>
  );
}
