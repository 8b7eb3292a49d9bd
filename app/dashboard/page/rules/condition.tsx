/** The "When" of a rule: chosen from what the game has, or typed in the rule language. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button, ErrorText, Field, Icon, Input, Select } from "../parts/controls.tsx";
import { Badge, Note, Values } from "../parts/layout.tsx";
import type { Verdict, Vocabulary } from "../wire.ts";
import { type Chosen, fromCode, mistakeIn, toCode } from "./clauses.ts";
import type { Draft } from "./draft.ts";

interface Props {
  draft: Draft;
  vocabulary: Vocabulary;
  verdict?: Verdict;
  error?: string;
}

export function Condition({ draft, vocabulary, verdict, error }: Props): VNode {
  const code = draft.text("condition");
  const readable = fromCode(code, vocabulary.clauses);
  // Undefined while the player types the code. A half-filled clause is not yet readable code.
  const [chosen, setChosen] = useState(vocabulary.clauses.length ? readable : undefined);
  function choose(next: Chosen[]): void {
    setChosen(next);
    draft.type("condition", toCode(next));
  }
  const isUnfinished = chosen?.some(({ clause, value }) => clause.blank && !value.trim());
  const lacking = !code && draft.refusal ? "Choose when it should happen." : undefined;
  const mistake = chosen?.map(mistakeIn).find(Boolean);
  return (
    <div class="field">
      {chosen
        ? (
          <>
            <strong class="label">When</strong>
            <Clauses chosen={chosen} vocabulary={vocabulary} onChange={choose} />
            <ErrorText text={mistake ?? (isUnfinished ? undefined : error ?? lacking)} />
          </>
        )
        : (
          <Field
            label="When"
            class="code"
            placeholder="health < 30% and has('bandage')"
            value={code}
            onText={(text) => draft.type("condition", text)}
            error={error ?? lacking}
          />
        )}
      <div class="row spread">
        <div class="row tight">
          {code && !isUnfinished && !mistake && <Now verdict={verdict} />}
        </div>
        {chosen && (
          <Button class="plain" onClick={() => setChosen(undefined)}>Type it instead</Button>
        )}
        {!chosen && readable && vocabulary.clauses.length > 0 && (
          <Button
            class="plain"
            onClick={() => setChosen(readable)}
          >
            Choose instead
          </Button>
        )}
      </div>
    </div>
  );
}

interface ClausesProps {
  chosen: Chosen[];
  vocabulary: Vocabulary;
  onChange(chosen: Chosen[]): void;
}

function Clauses({ chosen, vocabulary: { clauses, items }, onChange }: ClausesProps): VNode {
  const options = clauses.map(({ label }): [string, string] => [label, label]);
  function pick(place: number, label: string): void {
    const clause = clauses.find((it) => it.label === label);
    const picked = clause ? [{ clause, value: clause.initial ?? "" }] : [];
    onChange(chosen.toSpliced(place, 1, ...picked));
  }
  // The last row is empty, and becomes a clause when something is chosen in it.
  const rows: (Chosen | undefined)[] = [...chosen, undefined];
  return (
    <>
      {rows.map((row, i) => (
        <div class="row clause" key={i}>
          {i > 0 && <span class="note">and</span>}
          <Select
            label={i ? `Condition ${i + 1}` : "Condition"}
            value={row?.clause.label ?? ""}
            options={row ? options : [["", i ? "nothing else" : "Choose…"], ...options]}
            onChoose={(label) => pick(i, label)}
          />
          {row?.clause.blank && (
            <Input
              class={row.clause.blank === "number" ? "short" : "grow"}
              label={row.clause.label}
              placeholder={PLACEHOLDERS[row.clause.blank]}
              options={row.clause.blank === "item" ? items : undefined}
              required
              mistake={mistakeIn(row)}
              value={row.value}
              onText={(value) => onChange(chosen.with(i, { ...row, value }))}
            />
          )}
          {row?.clause.unit}
          {row && (
            <Button
              class="plain"
              aria-label={`Remove "${row.clause.label}"`}
              onClick={() => pick(i, "")}
            >
              <Icon name="close" />
            </Button>
          )}
        </div>
      ))}
    </>
  );
}

const PLACEHOLDERS = { number: "", item: "Which item?", text: "Which words?" };

/** What the condition sees at this moment. */
function Now({ verdict }: { verdict?: Verdict }): VNode | null {
  if (!verdict?.ok) return null;
  if (!verdict.game) return <Note>With a game running, you see here whether this is true.</Note>;
  const { holds, values } = verdict;
  return (
    <>
      {holds === true
        ? <Badge text="True now" tone="good" />
        : <Badge text={holds === false ? "False now" : "Not known now"} />}
      <Values values={values} />
    </>
  );
}
