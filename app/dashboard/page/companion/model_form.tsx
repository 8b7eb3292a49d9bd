/** Choosing the built-in AI's model: where it runs, how to get in, and which one. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ProviderChoice, Server } from "../../../../mind/wire.ts";
import { tell } from "../act.ts";
import { model } from "../model.ts";
import { Button, ErrorText, Field, Form, Select } from "../parts/controls.tsx";
import { Note } from "../parts/layout.tsx";
import { refresh, usePolled } from "../polling.ts";
import { Access } from "./access.tsx";
import { useRequests } from "../parts/requests.ts";

export function ModelForm({ onClose }: { onClose(): void }): VNode | null {
  const saved = model.mind?.settings;
  const { value: providers } = usePolled<ProviderChoice[]>("mind.providers", 5000);
  const [chosen, setChosen] = useState<string>(saved?.provider ?? "");
  if (!providers) return null;
  const provider = providers.find((it) => it.provider === chosen);
  const options = providers.map(({ provider, title }): [string, string] => [provider, title]);
  return (
    <div class="stack">
      <div class="row spread">
        <Select
          label="Where the model runs"
          value={chosen}
          options={provider ? options : [["", "Where does the model run?"], ...options]}
          onChoose={setChosen}
        />
        <Button onClick={onClose}>Cancel</Button>
      </div>
      {provider && <ProviderForm key={chosen} choice={provider} onSaved={onClose} />}
    </div>
  );
}

function ProviderForm({ choice, onSaved }: { choice: ProviderChoice; onSaved(): void }): VNode {
  const { provider, notice } = choice;
  const saved = model.mind?.settings?.provider === provider ? model.mind.settings : undefined;
  const [url, setUrl] = useState(saved?.url ?? "");
  const [models, setModels] = useState<string[]>();
  const [name, setName] = useState(saved?.model ?? "");
  const requests = useRequests([url, name, models]);
  const server: Server = { provider, url: url.trim() || undefined };

  function offer(listed: string[]): void {
    setModels(listed);
    if (listed.length === 1) setName(listed[0]);
  }
  async function save(): Promise<void> {
    const settings = { ...server, model: name.trim() };
    const test = await requests.ask<{ seconds: number }>("Testing…", "mind.test", settings);
    if (test.error) return;
    const { error } = await requests.ask("Saving…", "mind.save", settings);
    if (error) return;
    await refresh();
    onSaved();
    tell(
      `It answered in ${test.value!.seconds.toFixed(1)} s. Say hello in the game, or under Play.`,
    );
  }
  const names = models?.includes(name) ? models : [name, ...models ?? []];
  return (
    <>
      <p class="well lines">{notice}</p>
      <Access {...{ choice, server, url }} onUrl={setUrl} onModels={offer} />
      {(models || saved) && (
        <Form onSubmit={save}>
          {models?.length
            ? (
              <div class="field">
                <strong class="label">Model</strong>
                <Select
                  label="Model"
                  value={name}
                  options={names.map((it) => [it, it || "Choose a model…"])}
                  onChoose={setName}
                />
              </div>
            )
            : <Field label="Model" value={name} onText={setName} />}
          <div class="row">
            <button type="submit" class="primary" disabled={!name.trim()}>
              {requests.underWay ?? "Test and save"}
            </button>
            <Note>The test sends one short request.</Note>
          </div>
          <ErrorText text={requests.problem} />
        </Form>
      )}
    </>
  );
}
