/** Getting as far as a list of models: by finding a local server, signing in, or giving a key. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { LocalServer, ProviderChoice, Server } from "../../../../mind/wire.ts";
import { Button, ErrorText, Field, Form } from "../parts/controls.tsx";
import { Note, OutsideLink } from "../parts/layout.tsx";
import { LABELS, useRequests } from "../parts/requests.ts";
import { counted } from "../parts/words.ts";

interface Props {
  choice: ProviderChoice;
  server: Server;
  url: string;
  onUrl(url: string): void;
  onModels(models: string[]): void;
}

export function Access({ choice, server, url, onUrl, onModels }: Props): VNode {
  const { provider, title, hasKey, keyPage } = choice;
  const isLocal = provider === "openai-compatible";
  const [key, setKey] = useState("");
  const [found, setFound] = useState<LocalServer[]>();
  const [signInPage, setSignInPage] = useState<string>();
  const { underWay, problem, ask } = useRequests([url, key]);

  async function listModels(): Promise<void> {
    if (key.trim() && (await ask("Saving the key…", "mind.set_key", { ...server, key })).error) {
      return;
    }
    setKey("");
    const { value } = await ask<string[]>("Asking for its models…", "mind.list_models", server);
    if (value) onModels(value);
  }
  function use({ url, models }: LocalServer): void {
    onUrl(url);
    onModels(models);
  }
  async function look(): Promise<void> {
    const { value } = await ask<LocalServer[]>("Looking…", "mind.find_servers");
    setFound(value);
    if (value?.length === 1) use(value[0]);
  }
  async function signIn(): Promise<void> {
    const { value } = await ask<{ url: string }>("Starting…", "mind.sign_in");
    if (!value) return;
    setSignInPage(value.url);
    const { error } = await ask("Waiting for you to sign in…", "mind.await_sign_in");
    setSignInPage(undefined);
    if (!error) await listModels();
  }
  return (
    <Form onSubmit={listModels}>
      <div class="row">
        {isLocal && <Button onClick={look}>Look on this computer</Button>}
        {found?.map((it) => (
          <Button
            key={it.url}
            class="chip"
            aria-pressed={it.url === url}
            onClick={() => use(it)}
          >
            {it.title}, {counted(it.models.length, "model")}
          </Button>
        ))}
        {found?.length === 0 && (
          <Note>None is running. Start Ollama or LM Studio, and look again.</Note>
        )}
        {provider === "openrouter" && <Button onClick={signIn}>Sign in with {title}</Button>}
        {signInPage && <OutsideLink to={signInPage} text={`Go on to ${title}'s page`} />}
      </div>
      <div class="fields wide">
        {isLocal && (
          <Field
            label={LABELS.url}
            placeholder="http://127.0.0.1:11434/v1"
            required
            value={url}
            onText={onUrl}
          />
        )}
        <Field
          label={provider === "openrouter" ? "Or give a key" : "Key"}
          isSecret
          placeholder={hasKey
            ? "A key is saved"
            : isLocal
            ? "Only if it asks for one"
            : "Paste it here"}
          required={!isLocal && !hasKey}
          value={key}
          onText={setKey}
          hint={keyPage && <OutsideLink to={keyPage} text={`Get a key from ${title}`} />}
        />
      </div>
      <div class="row">
        <button type="submit">List its models</button>
        {underWay && <Note>{underWay}</Note>}
      </div>
      <ErrorText text={problem} />
    </Form>
  );
}
