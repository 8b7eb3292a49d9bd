/** The "Do" of a rule: one of the things that the game can do, with its parameters. */
import type { VNode } from "preact";
import { Button, Field } from "../parts/controls.tsx";
import { Note } from "../parts/layout.tsx";
import { inWords } from "../parts/words.ts";
import type { Choice, Parameter } from "../wire.ts";
import type { Draft } from "./draft.ts";

const MAX_SUGGESTED = 16;

interface Props {
  draft: Draft;
  choices: Choice[];
  items: string[];
  errorAt(field: string): string | undefined;
}

export function Action({ draft, choices, items, errorAt }: Props): VNode {
  const typed = draft.text("action");
  const choice = choices.find(({ name }) => name === typed);
  const found = choice ? [] : search(choices, typed);
  function setAction(text: string): void {
    draft.type("action", text);
    const taken = choices.find(({ name }) => name === text)?.parameters;
    // Those of the action that was there before.
    for (const key of Object.keys(draft.parameters)) {
      if (taken?.every(({ name }) => name !== key)) draft.type(`parameters.${key}`, "");
    }
  }
  function field({ name, isText, required, description, options }: Parameter): VNode {
    const path = `parameters.${name}`;
    return (
      <Field
        key={name}
        label={inWords(name)}
        placeholder={required ? undefined : "optional"}
        options={options ?? (name === "item" ? items : undefined)}
        value={draft.text(path)}
        onText={(text) => draft.type(path, text, { isText })}
        error={errorAt(path)}
        hint={description}
      />
    );
  }
  const { parameters } = draft.rule;
  const known = choice?.parameters ?? [];
  const others = Object.keys(draft.parameters).filter((it) =>
    !known.some(({ name }) => name === it)
  )
    .map((name) => ({ name, isText: false, required: false }));
  return (
    <>
      <Field
        label="Do"
        placeholder="Search, or choose below"
        required
        value={typed}
        onText={setAction}
        error={found.length && !draft.refusal ? undefined : errorAt("action")}
        hint={choice?.description}
      />
      <div class="row tight" role="group" aria-label="Actions">
        {found.slice(0, MAX_SUGGESTED).map(({ name, title, description }) => (
          <Button
            key={name}
            class="chip"
            title={description}
            onClick={() => setAction(name)}
          >
            {title}
          </Button>
        ))}
        {found.length > MAX_SUGGESTED && <Note>and {found.length - MAX_SUGGESTED} more</Note>}
      </div>
      {typeof parameters === "string" || Array.isArray(parameters)
        ? (
          <Field
            label="With"
            value={draft.text("parameters")}
            onText={(text) => draft.type("parameters", text)}
            error={errorAt("parameters")}
          />
        )
        : <div class="fields">{[...known, ...others].map(field)}</div>}
    </>
  );
}

/** Those with a word that begins like each typed one, so that "eat" does not find "create". */
function search(choices: Choice[], typed: string): Choice[] {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  return choices.filter(({ name, title, description, keywords = "" }) => {
    const words = wordsOf(`${name} ${title} ${description} ${keywords}`);
    return wordsOf(typed).every((start) => words.some((word) => word.startsWith(start)));
  });
}
