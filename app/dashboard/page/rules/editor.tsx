/** The form for one rule. The host checks it as it is typed, and says what it sees now. */
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { act, tell } from "../act.ts";
import { call } from "../connection.ts";
import { model } from "../model.ts";
import { Button, ErrorText, Field, type FieldProps, Form, Select } from "../parts/controls.tsx";
import { usePolled } from "../polling.ts";
import type { Choice, Definition, ListedRule, Verdict, Vocabulary } from "../wire.ts";
import { Action, parametersOf } from "./action.tsx";
import { Condition } from "./condition.tsx";
import type { Draft } from "./draft.ts";
import { hasMadeName, nameFor } from "./sentence.ts";

const TYPING_MS = 150;
const LIVE_MS = 700;
const FIELDS = ["name", "condition", "action", "steps", "cooldown", "for", "until"];

interface Props {
  draft: Draft;
  /** The rule as it is in its file now. */
  current?: ListedRule;
}

export function Editor({ draft, current, taken }: Props & { taken: unknown[] }): VNode {
  const { rule, original } = draft;
  const game = rule.game ?? model.look!.shown?.name;
  const { value: choices } = usePolled<Choice[]>("dashboard.choices", 5000, { game });
  const { value: vocabulary } = usePolled<Vocabulary>("dashboard.vocabulary", 5000, { game });
  const verdict = useVerdict(rule);
  const card = useRef<HTMLElement>(null);
  const isReady = !!choices && !!vocabulary;
  useLayoutEffect(() => card.current!.querySelector("input")?.focus(), [isReady]);

  const mistake = verdict?.ok === false ? verdict : undefined;
  const isAt = (field: string): boolean => `${mistake?.path.join(".")}.`.startsWith(`${field}.`);
  function errorAt(field: string): string | undefined {
    if (!isAt(field)) return undefined;
    // A field that is yet to be filled in is no mistake until Save is pressed.
    return draft.text(field) ? mistake!.message : draft.refusal && "This needs filling in.";
  }
  const parameters = parametersOf(draft, choices ?? []).map(({ name }) => `parameters.${name}`);
  const bound = (field: string, isText = true): Omit<FieldProps, "label"> => ({
    value: draft.text(field),
    onText: (text) => draft.type(field, text, { isText }),
    error: errorAt(field),
  });
  async function save(): Promise<void> {
    const { clauses } = vocabulary!;
    // A name that was made from the rule must not outlive what it says.
    const isMade = original && hasMadeName(original.definition, clauses) && !draft.changes.name;
    const name = !rule.name || isMade ? nameFor(rule, clauses, taken) : rule.name;
    const warning = await draft.save(current, name);
    if (warning) tell(`Saved. ${warning}`, { isBad: true });
  }
  const warnings = [
    ...verdict?.ok && verdict.warnings || [],
    ...current && current.id !== original?.id ? [CHANGED_ELSEWHERE] : [],
  ];
  return (
    <section class="card open" ref={card}>
      {isReady && (
        <Form
          aria-label={original ? `Edit ${original.definition.name}` : "New rule"}
          onSubmit={save}
          onKeyDown={({ key }) => key === "Escape" && draft.leave()}
        >
          <Field
            label="Name"
            placeholder="Optional: without one, it is named after what it does"
            {...bound("name")}
          />
          <GameChoice draft={draft} />
          <Condition {...{ draft, vocabulary, verdict }} error={errorAt("condition")} />
          {rule.steps
            ? <Field label="Do these steps" class="code" rows={5} {...bound("steps", false)} />
            : <Action {...{ draft, choices, errorAt }} items={vocabulary.items} />}
          <div class="fields timing">
            <Field label="Time between runs" placeholder="5s" {...bound("cooldown", false)} />
            <Field label="Time it must be true first" placeholder="0s" {...bound("for", false)} />
            <Field
              label="Keep going until"
              class="code"
              placeholder="optional"
              hint="Once begun, it repeats until a condition like health>80% is true."
              {...bound("until")}
            />
          </div>
          <label class="row tight">
            <input
              type="checkbox"
              checked={rule.once === true}
              onChange={() => draft.set("once", rule.once ? undefined : true)}
            />
            Only once
          </label>
          {warnings.map((it) => <p key={it} class="warning">{it}</p>)}
          {![...FIELDS, ...parameters].some(isAt) && rule.condition && (
            <ErrorText text={draft.refusal} />
          )}
          {draft.leaving ? <Unsaved draft={draft} /> : <Buttons draft={draft} current={current} />}
        </Form>
      )}
    </section>
  );
}

const CHANGED_ELSEWHERE =
  "This rule has been changed in its file. Save keeps that, apart from what you changed here.";

/** The host's opinion of a rule, soon after each change and then as the game goes on. */
function useVerdict(rule: Definition): Verdict | undefined {
  const [last, setLast] = useState<{ rule: Definition; verdict?: Verdict }>();
  useEffect(() => {
    if (!rule.condition) return setLast(undefined);
    // A condition is worth checking before there is an action to go with it.
    const checked = rule.action || rule.steps
      ? rule
      : { ...rule, action: "status", parameters: undefined };
    let timer: ReturnType<typeof setTimeout> | undefined = setTimeout(check, TYPING_MS);
    async function check(): Promise<void> {
      const { value } = await call<Verdict>("check_rule", { rule: checked });
      if (timer === undefined) return;
      setLast({ rule, verdict: value });
      timer = setTimeout(check, LIVE_MS);
    }
    return () => timer = void clearTimeout(timer);
  }, [rule]);
  // Live values may lag a little, but a mistake that has just been corrected must go at once.
  return last?.rule === rule || last?.verdict?.ok ? last.verdict : undefined;
}

function GameChoice({ draft }: Props): VNode | null {
  const { game } = draft.rule;
  const titles = new Map(model.look!.games.map(({ name, title }) => [name, title]));
  if (game && !titles.has(game)) titles.set(game, game);
  if (!game && titles.size < 2) return null;
  return (
    <div class="row">
      <strong class="label">In</strong>
      <Select
        label="Game"
        value={game ?? ""}
        options={[["", "Any game"], ...titles]}
        onChoose={(name) => draft.set("game", name || undefined)}
      />
    </div>
  );
}

function Unsaved({ draft }: Props): VNode {
  const question = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => question.current!.querySelector("button")!.focus(), [draft.leaving]);
  return (
    <div class="row well" role="alert" ref={question}>
      <strong class="grow">This rule has changes that are not saved.</strong>
      <button type="submit" class="primary">Save</button>
      <Button onClick={() => draft.stay()}>Keep editing</Button>
      <Button class="danger" onClick={() => draft.close()}>Discard them</Button>
    </div>
  );
}

function Buttons({ draft, current }: Props): VNode {
  const [isAsking, setAsking] = useState(false);
  async function remove(): Promise<void> {
    if (!isAsking) return setAsking(true);
    const { id, definition: { name } } = current ?? draft.original!;
    const { value } = await act<{ undo: object }>("edit_rule", { id, remove: true });
    if (!value) return;
    draft.close();
    async function undo(): Promise<void> {
      if (!(await act("edit_rule", value!.undo)).error) tell(`"${name}" is back.`);
    }
    tell(`Deleted "${name}".`, { undo });
  }
  return (
    <div class="row spread">
      <div class="row">
        <button type="submit" class="primary">Save</button>
        <Button onClick={() => draft.close()}>Cancel</Button>
      </div>
      {draft.original && (
        <Button class="plain danger" onClick={remove}>
          {isAsking ? "Really delete it" : "Delete"}
        </Button>
      )}
    </div>
  );
}
