/** The notes and places that any AI in this game is reminded of. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { act, tell } from "../act.ts";
import { Button, Form, Input } from "../parts/controls.tsx";
import { Note } from "../parts/layout.tsx";
import { usePolled } from "../polling.ts";
import type { Point } from "../wire.ts";

interface Remembered {
  id: number | string;
  text: string;
}

interface Kept {
  notes: Remembered[];
  places: { name: string; position: Point }[];
  history: { time: number; text: string }[];
}

export function Memory({ game }: { game: string }): VNode | null {
  const { value, error } = usePolled<Kept>("memory.list", 2000, { game });
  const [text, setText] = useState("");
  if (!value) return error ? <p class="error">{error.message}</p> : null;
  const { notes, places, history } = value;
  async function add(): Promise<void> {
    if (text.trim() && !(await act("remember", { text }, { game })).error) setText("");
  }
  return (
    <>
      <Form class="row joined" onSubmit={add} data-unsaved={!!text.trim()}>
        <Input
          label="Something to remember"
          placeholder="Something to remember…"
          value={text}
          onText={setText}
        />
        <button type="submit">Add</button>
      </Form>
      {!notes.length && !places.length && <Note>It remembers nothing here yet.</Note>}
      <ul class="list">
        {notes.map((it) => <MemoryNote key={it.id} note={it} game={game} />)}
        {places.map((it) => <Place key={it.name} {...it} game={game} />)}
      </ul>
      {history.length > 0 && (
        <details>
          <summary>Earlier play</summary>
          {history.map(({ time, text }, i) => (
            <Note key={i}>{new Date(time).toLocaleDateString()}: {text}</Note>
          ))}
        </details>
      )}
    </>
  );
}

function MemoryNote({ note: { id, text }, game }: { note: Remembered; game: string }): VNode {
  const [typed, setTyped] = useState<string>();
  async function save(): Promise<void> {
    if (!(await act("memory.edit", { id, text: typed }, { game })).error) setTyped(undefined);
  }
  async function forget(): Promise<void> {
    if ((await act("forget", { id }, { game })).error) return;
    tell("Forgotten.", { undo: () => act("remember", { text }, { game }) });
  }
  if (typed === undefined) {
    return (
      <li class="row joined">
        <p class="grow">{text}</p>
        <Button class="plain" aria-label={`Edit "${text}"`} onClick={() => setTyped(text)}>
          Edit
        </Button>
        <Button class="plain" aria-label={`Forget "${text}"`} onClick={forget}>Forget</Button>
      </li>
    );
  }
  return (
    <li>
      <Form class="row" onSubmit={save} data-unsaved={typed !== text}>
        <Input class="grow" label="Note" required takesFocus value={typed} onText={setTyped} />
        <button type="submit" class="primary">Save</button>
        <Button onClick={() => setTyped(undefined)}>Cancel</Button>
      </Form>
    </li>
  );
}

function Place({ name, position, game }: Kept["places"][number] & { game: string }): VNode {
  const [isAsking, setAsking] = useState(false);
  const forget = (): unknown =>
    isAsking ? act("forget", { place: name }, { game }) : setAsking(true);
  const where = [position.x, position.y, position.z ?? []].flat().map(Math.round).join(", ");
  return (
    <li class="row joined">
      <p class="grow">
        The place <strong>{name}</strong> is at {where}
      </p>
      <Button class={isAsking ? "plain danger" : "plain"} onClick={forget}>
        {isAsking ? "Really forget it" : "Forget"}
      </Button>
    </li>
  );
}
