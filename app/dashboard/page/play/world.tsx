/** The game's map, or for a game with no position, its state as text. */
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { act } from "../act.ts";
import { call } from "../connection.ts";
import { model } from "../model.ts";
import { Button } from "../parts/controls.tsx";
import { Badge, ProblemList } from "../parts/layout.tsx";
import { poll, refresh } from "../polling.ts";
import type { GameSummary, Point, Scan, ShownGame } from "../wire.ts";
import { paint } from "./map.ts";

const MARKS = { player: "You", agent: "Companion", enemy: "Enemy", item: "Item" };

export function World({ game }: { game: ShownGame }): VNode {
  const { title, isDemo, problems, scene: { companion, human } } = game;
  const { games } = model.look!;
  // In the demo the map is all that the player has to walk by.
  const [followsHuman, setFollowsHuman] = useState(isDemo);
  const [showsState, setShowsState] = useState(false);
  const focus = followsHuman ? human ?? companion : companion ?? human;
  return (
    <section class="card world" aria-label="Game">
      <header>
        <div class="row">
          {games.length > 1
            ? games.map((it) => <GameButton key={it.name} {...it} />)
            : <h1>{title}</h1>}
          <Status {...game} />
        </div>
        {isDemo && (
          <Button class="plain" onClick={() => act("dashboard.end_demo")}>
            End demo
          </Button>
        )}
      </header>
      <ProblemList problems={problems} />
      {!focus ? <State game={game.name} /> : (
        <>
          <MapCanvas game={game} focus={focus} />
          <div class="row spread legend">
            <div class="row">
              {Object.entries(MARKS).map(([kind, text]) => (
                <span key={kind} class="mark" data-kind={kind}>{text}</span>
              ))}
              {companion && human && (
                <Button
                  class="link"
                  onClick={() => setFollowsHuman(!followsHuman)}
                >
                  {followsHuman ? "Centre on the companion" : "Centre on me"}
                </Button>
              )}
            </div>
            {isDemo && <span>Walk with {[..."←↑↓→"].map((it) => <kbd key={it}>{it}</kbd>)}</span>}
          </div>
          <details onToggle={({ currentTarget }) => setShowsState(currentTarget.open)}>
            <summary>What the AI sees</summary>
            {showsState && <State game={game.name} />}
          </details>
        </>
      )}
    </section>
  );
}

function GameButton({ name, title }: GameSummary): VNode {
  function choose(): void {
    model.game = name;
    refresh();
  }
  return <Button aria-pressed={name === model.look!.shown!.name} onClick={choose}>{title}</Button>;
}

function Status({ status, stale }: GameSummary): VNode {
  if (status === "frozen") return <Badge text="Paused or frozen" tone="warn" />;
  return stale ? <Badge text="No recent state" /> : <Badge text="Live" tone="good" />;
}

function State({ game }: { game: string }): VNode {
  const [text, setText] = useState("Reading…");
  useEffect(() =>
    poll(async () => {
      const { value, error } = await call("get_game_state", {}, { game });
      setText(error?.message ?? JSON.stringify(value, null, 2));
    }, { pause: () => !document.hidden && 1000, asksGame: true }), [game]);
  return <pre tabindex={0} aria-label="State">{text}</pre>;
}

interface MapProps {
  game: ShownGame;
  focus: Point;
}

function MapCanvas({ game, focus }: MapProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const scan = useTerrain({ game, focus });
  useLayoutEffect(() => paint(canvas.current!, { scene: game.scene, focus, scan }));
  const label = `Map around x ${Math.round(focus.x)}, y ${Math.round(focus.y)}`;
  return <canvas ref={canvas} role="img" aria-label={label} />;
}

/** A scan costs the game part of a frame, so it is repeated only after a move or a while. */
function useTerrain(props: MapProps): Scan | undefined {
  const [scan, setScan] = useState<Scan>();
  const latest = useRef(props);
  latest.current = props;
  useEffect(() => {
    let last = { centre: props.focus, time: 0 };
    return poll(async () => {
      const { game, focus: centre } = latest.current;
      if (!game.can.includes("scan") || game.status !== "ready") return;
      const { x, y, z = 0 } = last.centre;
      const moved = Math.hypot(centre.x - x, centre.y - y, (centre.z ?? 0) - z);
      if (Date.now() - last.time < (moved < 3 ? 3000 : 300)) return;
      last = { centre, time: Date.now() };
      const { value } = await call<Scan>("dashboard.scan", centre, { game: game.name });
      if (value) setScan(value);
    }, { pause: () => !document.hidden && 150, asksGame: true, isLive: true });
  }, []);
  return scan;
}
