/** The "Do" of a rule: one of the things that the game can do, with its parameters. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button, Field } from "../parts/controls.tsx";
import { Note } from "../parts/layout.tsx";
import { inWords } from "../parts/words.ts";
import type { Choice, Parameter } from "../wire.ts";
import type { Draft } from "./draft.ts";

const MAX_SUGGESTED = 48;

interface Props {
  draft: Draft;
  choices: Choice[];
  items: string[];
  errorAt(field: string): string | undefined;
}

export function Action({ draft, choices, items, errorAt }: Props): VNode {
  const typed = draft.text("action");
  const choice = choices.find(({ name }) => name === typed);
  // A word that is typed may be one action's name, and still be meant as a search.
  const [isSearching, setSearching] = useState(false);
  const found = choice && !isSearching ? [] : search(choices, typed);
  function setAction(text: string): void {
    draft.type("action", text);
    const taken = choices.find(({ name }) => name === text)?.parameters;
    // Those of the action that was there before.
    for (const key of Object.keys(draft.parameters)) {
      if (taken?.every(({ name }) => name !== key)) draft.type(`parameters.${key}`, "");
    }
  }
  /** The buttons go once one is pressed, so the focus needs another place. */
  function choose(name: string): void {
    const form = document.activeElement?.closest("form");
    setSearching(false);
    setAction(name);
    form?.querySelector<HTMLElement>(".fields input")?.focus();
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
  const advice = found.length
    ? draft.refusal && "Choose one of these."
    : "This game cannot do that. Clear the box to see what it can.";
  return (
    <>
      <Field
        label="Do"
        placeholder="Search, or choose below"
        required
        value={choice && !isSearching ? choice.title : typed}
        onText={(text) => {
          setSearching(true);
          setAction(text);
        }}
        error={errorAt("action") && (choice ? errorAt("action") : advice)}
        hint={choice?.description}
      />
      <div class="row tight" role="group" aria-label="Actions">
        {found.slice(0, MAX_SUGGESTED).map(({ name, title, description }) => (
          <Button
            key={name}
            class="chip"
            title={description}
            onClick={() => choose(name)}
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
        : <div class="fields">{parametersOf(draft, choices).map(field)}</div>}
    </>
  );
}

/** Those of the chosen action, and any others that the rule has. */
export function parametersOf(draft: Draft, choices: Choice[]): Parameter[] {
  const known = choices.find(({ name }) => name === draft.rule.action)?.parameters ?? [];
  const others = Object.keys(draft.parameters).filter((it) =>
    !known.some(({ name }) => name === it)
  );
  return [...known, ...others.map((name) => ({ name, isText: false, required: false }))];
}

/** Those with a word that begins like each typed one, so that "eat" does not find "create". */
function search(choices: Choice[], typed: string): Choice[] {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  return choices.filter(({ name, title, description, keywords = "" }) => {
    const words = wordsOf(`${name} ${title} ${description} ${keywords}`);
    return wordsOf(typed).every((start) => words.some((word) => word.startsWith(start)));
  });
}
