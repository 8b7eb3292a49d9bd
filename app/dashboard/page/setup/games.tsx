/** Every game that Tagalong knows, has saved or sees running, with the way to set each up. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { act, tell } from "../act.ts";
import { Button } from "../parts/controls.tsx";
import { Badge, Note, ProblemList } from "../parts/layout.tsx";
import type { GameList, GameRow } from "../wire.ts";
import { ConnectForm } from "./connect.tsx";
import { Installer } from "./install.tsx";

const BADGES = {
  ready: { text: "Connected", tone: "good" },
  frozen: { text: "Paused or frozen", tone: "warn" },
  closed: { text: "Set up, not running", tone: "quiet" },
} as const;

export function Games({ rows, absent, refused }: GameList): VNode {
  return (
    <>
      <Note>Set a game up once. From then on it connects whenever it runs.</Note>
      <ProblemList problems={refused} />
      <ul class="list">{rows.map((it) => <Game key={it.title} {...it} />)}</ul>
      {/* Most of the time a player's games are simply closed, which is no cause for alarm. */}
      {absent.length > 0 && (
        <details>
          <summary>A game is running, but does not connect?</summary>
          {absent.map((why) => <Note key={why}>{why}</Note>)}
        </details>
      )}
    </>
  );
}

function Game(row: GameRow): VNode {
  const { title, known, entry, status, problems, connect, installer } = row;
  const [open, setOpen] = useState<"form" | "forget">();
  const close = (): void => setOpen(undefined);
  const verb = entry ? "Change" : "Connect";
  async function forget(): Promise<void> {
    if ((await act("dashboard.forget_game", { entry })).error) return;
    close();
    tell(`Tagalong no longer connects to ${title}.`);
  }
  return (
    <li class="stack" aria-label={title}>
      <div class="row spread">
        <div class="row">
          <strong>{title}</strong>
          {status !== "new" && <Badge {...BADGES[status]} />}
        </div>
        <div class="row">
          {open && <Button onClick={close}>Cancel</Button>}
          {!open && entry && (
            <Button
              class="plain"
              aria-label={`Forget ${title}`}
              onClick={() => setOpen("forget")}
            >
              Forget…
            </Button>
          )}
          {!open && connect && (
            <Button
              aria-label={`${verb} ${title}`}
              onClick={() => setOpen("form")}
            >
              {verb}…
            </Button>
          )}
        </div>
      </div>
      <ProblemList problems={problems} />
      {open === "form" && <ConnectForm {...connect!} game={known!} entry={entry} onFound={close} />}
      {open === "forget" && (
        <div class="row">
          <Note>Its entry leaves your settings, of which a backup is kept.</Note>
          <Button class="danger" onClick={forget}>Forget it</Button>
        </div>
      )}
      {installer && <Installer {...installer} game={known!} title={title} />}
    </li>
  );
}
