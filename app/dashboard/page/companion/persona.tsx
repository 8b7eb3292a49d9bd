import type { VNode } from "preact";
import { act, tell } from "../act.ts";
import { redraw } from "../model.ts";
import { Button, Form, Input } from "../parts/controls.tsx";
import { Note } from "../parts/layout.tsx";
import { usePolled } from "../polling.ts";

interface Saved {
  text: string;
  isDefault: boolean;
  max_length: number;
}

/** Outside the component, so that a look at another view does not lose it. */
let typed: string | undefined;

export function isCharacterUnsaved(): boolean {
  return typed !== undefined;
}

function setTyped(text: string | undefined): void {
  typed = text;
  redraw();
}

async function save(text: string, notice: string, undo?: () => unknown): Promise<void> {
  if ((await act("mind.save_persona", { text })).error) return;
  setTyped(undefined);
  tell(notice, { undo });
}

export function Persona(): VNode | null {
  const { value: saved, error } = usePolled<Saved>("mind.persona", 2000);
  if (!saved) return error ? <p class="error">{error.message}</p> : null;
  const reset = (): unknown =>
    save("", "It has its first character again.", () => save(saved.text, "Yours is back."));
  return (
    <Form
      onSubmit={() => save(typed ?? saved.text, "Saved. It takes effect with its next answer.")}
    >
      <Note>How the built-in AI behaves and speaks, in your own words.</Note>
      <Input
        label="Character"
        rows={5}
        maxLength={saved.max_length}
        value={typed ?? saved.text}
        onText={(text) => setTyped(text === saved.text ? undefined : text)}
      />
      <div class="row">
        {typed !== undefined && (
          <>
            <button type="submit" class="primary">Save the character</button>
            <Button onClick={() => setTyped(undefined)}>Cancel</Button>
          </>
        )}
        {!saved.isDefault && <Button class="plain" onClick={reset}>Back to the default</Button>}
      </div>
    </Form>
  );
}
