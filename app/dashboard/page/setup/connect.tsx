import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { tell } from "../act.ts";
import { ErrorText, Form, Input } from "../parts/controls.tsx";
import { Linked, Note } from "../parts/layout.tsx";
import { useRequests } from "../parts/requests.ts";
import { refresh } from "../polling.ts";

interface Props {
  game: string;
  /** The saved entry to correct. */
  entry?: string;
  first: string;
  hint: string;
  notFound?: string;
  onFound(): void;
}

/** Finds a game whose mod listens. Nothing is looked for until the player asks. */
export function ConnectForm({ game, entry, first, hint, notFound, onFound }: Props): VNode {
  const [typed, setTyped] = useState("");
  const { underWay, problem, code, ask } = useRequests([typed]);
  async function find(): Promise<void> {
    const args = { game, entry, typed };
    const { value } = await ask<{ name: string }>("Looking…", "dashboard.connect_game", args);
    if (!value) return;
    await refresh();
    onFound();
    tell(`Found it. From now on it connects by itself. Rules know it as "${value.name}".`);
  }
  const label = `${hint} (optional)`;
  return (
    <Form onSubmit={find}>
      <Note>{first}</Note>
      <div class="row joined">
        <Input label={label} placeholder={label} value={typed} onText={setTyped} />
        <button type="submit" class="primary">
          {underWay ?? "Find the game"}
        </button>
      </div>
      {notFound && code === "no_game"
        ? (
          <>
            <p class="error" role="alert">
              <Linked text={notFound} />
            </p>
            <details>
              <summary>Details</summary>
              <Note>{problem}</Note>
            </details>
          </>
        )
        : <ErrorText text={problem} />}
    </Form>
  );
}
