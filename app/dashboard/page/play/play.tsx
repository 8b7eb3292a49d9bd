/** One game: its map, its companion, its orders, and what has been said and done. */
import type { VNode } from "preact";
import { act } from "../act.ts";
import { model } from "../model.ts";
import { Button } from "../parts/controls.tsx";
import { Logo } from "../parts/layout.tsx";
import { Conversation } from "./conversation.tsx";
import { Orders } from "./orders.tsx";
import { Timeline } from "./timeline.tsx";
import { Vitals } from "./vitals.tsx";
import { World } from "./world.tsx";

export function Play(): VNode {
  const { shown } = model.look!;
  return (
    <div class="play">
      <div class="column">
        {shown
          ? (
            <>
              <World key={shown.name} game={shown} />
              <div class="pair">
                <Vitals game={shown} />
                <Orders game={shown} />
              </div>
            </>
          )
          : <NoGame />}
      </div>
      <div class="column">
        <Conversation />
        <Timeline />
      </div>
    </div>
  );
}

export async function startDemo(): Promise<void> {
  const { error } = await act("dashboard.start_demo");
  if (error) return;
  model.game = "demo";
  location.hash = "play";
}

function NoGame(): VNode {
  const { closed } = model.look!;
  return (
    <section class="card empty">
      <Logo />
      <h1>{closed ? `${closed} has closed` : "No game is running"}</h1>
      <p>
        {closed ? "Start it again, and it reconnects by itself." : (
          <>
            Start a game that you have <a href="#start">set up</a>, and it appears here.
          </>
        )} Or try the demo meanwhile.
      </p>
      <Button class="primary" onClick={startDemo}>Start the demo</Button>
    </section>
  );
}
