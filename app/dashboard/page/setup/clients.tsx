/** The AI apps on this computer. Each change to an app's settings is shown before it is made. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { act, tell } from "../act.ts";
import { model } from "../model.ts";
import { Button } from "../parts/controls.tsx";
import { Badge, Note } from "../parts/layout.tsx";
import { ago } from "../parts/words.ts";
import { usePolled } from "../polling.ts";
import type { ClientChange, Look } from "../wire.ts";

const VERBS: Record<string, string> = { add: "Connect", update: "Update", enable: "Switch on" };

export function Clients(): VNode {
  const { value: clients } = usePolled<ClientChange[]>("dashboard.plan_setup", 5000);
  const { listeners } = model.look!;
  const unlisted = listeners.filter(({ title }) => !clients?.some((it) => it.title === title));
  const isAwaited = !listeners.length && clients?.some(({ action }) => action === "none");
  return (
    <>
      <p class="note second">
        Or use an AI app that you already have. It plays when you ask it to, in the app.
      </p>
      {clients?.length === 0 && (
        <Note>
          No AI app was found on this computer. Install one, such as Claude Desktop, Cursor or VS
          Code, and open it once. It then appears here.
        </Note>
      )}
      <ul class="list">
        {unlisted.map((it, i) => (
          <li key={i} class="row">
            <strong>{it.title}</strong>
            <Connected {...it} />
          </li>
        ))}
        {clients?.map((it) => <Client key={it.path} {...it} />)}
      </ul>
      {isAwaited && <Note>No app has connected yet. Quit yours completely and open it again.</Note>}
    </>
  );
}

function Connected({ lastCallAt }: Look["listeners"][number]): VNode {
  return (
    <>
      <Badge text="Connected now" tone="good" />
      {lastCallAt && <Note>Last move {ago((Date.now() - lastCallAt) / 1000)}</Note>}
    </>
  );
}

function Client({ title, path, action, hasEntry, entry, problem }: ClientChange): VNode {
  const [reviewing, setReviewing] = useState<"change" | "removal">();
  const verb = VERBS[action];
  const listener = model.look!.listeners.find((it) => it.title === title);
  async function apply(): Promise<void> {
    const remove = reviewing === "removal";
    if ((await act("dashboard.apply_setup", { path, remove })).error) return;
    setReviewing(undefined);
    const next = remove ? "" : ", then ask it to join your game";
    tell(`Done. Quit ${title} and open it again${next}.`);
  }
  return (
    <li class="stack">
      <div class="row spread">
        <div class="row">
          <strong>{title}</strong>
          {listener && <Connected {...listener} />}
          {!listener && action === "none" && <Badge text="Added, waiting for the app" />}
          {action === "enable" && <Badge text="Switched off" tone="warn" />}
          {problem && <Badge text="Left alone" tone="warn" />}
        </div>
        <div class="row">
          {reviewing && <Button onClick={() => setReviewing(undefined)}>Cancel</Button>}
          {!reviewing && hasEntry && (
            <Button
              class="plain"
              aria-label={`Remove ${title}`}
              onClick={() => setReviewing("removal")}
            >
              Remove…
            </Button>
          )}
          {!reviewing && verb && (
            <Button
              aria-label={`${verb} ${title}`}
              onClick={() => setReviewing("change")}
            >
              {verb}…
            </Button>
          )}
        </div>
      </div>
      {problem && <Note>{path}: {problem}.</Note>}
      {reviewing && (
        <>
          <Note>
            {reviewing === "removal" ? "Tagalong's entry is taken out of " : "This goes into "}
            <code>{path}</code>. The rest stays, and a backup is kept.
          </Note>
          {reviewing === "change" && (
            <pre tabindex={0}>{`"tagalong": ${JSON.stringify(entry, null, 2)}`}</pre>
          )}
          <div class="row">
            <Button class="primary" onClick={apply}>Make this change</Button>
          </div>
        </>
      )}
    </li>
  );
}
