/** One rule in the list, with why it is or is not firing. */
import type { VNode } from "preact";
import { act } from "../act.ts";
import { model } from "../model.ts";
import { Button, Icon } from "../parts/controls.tsx";
import { Badge, Note, type Tone, Values } from "../parts/layout.tsx";
import { capitalized, spaced } from "../parts/phrases.ts";
import { ago, counted } from "../parts/words.ts";
import type { Clause, ListedRule } from "../wire.ts";
import { edit, keyOf } from "./draft.ts";
import { conditionInWords, stepsInWords } from "./sentence.ts";

const STATUSES: Record<string, [text: string, tone?: Tone]> = {
  problem: ["Has a problem", "bad"],
  backing_off: ["Failed", "bad"],
  damped: ["Clashes", "warn"],
  running: ["Running", "good"],
  waiting: ["Waiting", "good"],
  counting: ["Counting", "good"],
  cooling: ["Resting", "good"],
  unknown: ["Lacks a value", "warn"],
  held: ["Held", "warn"],
  paused: ["Paused"],
  stale: ["No recent state", "warn"],
  no_game: ["No game"],
  unsuited: ["Not for this game"],
  in_game: ["In the game"],
  spent: ["Spent"],
  idle: ["Watching"],
  off: ["Off"],
};

interface Props {
  rule: ListedRule;
  clauses: Clause[];
  canMove(by: number): boolean;
}

export function Rule({ rule, clauses, canMove }: Props): VNode {
  const { id, definition, definition: { name, condition, enabled = true }, status } = rule;
  const [text, tone] = STATUSES[status] ?? [status];
  // Not `disabled`, which would drop the focus of whoever moved it there by keyboard.
  const mover = (way: "up" | "down", by: number): VNode => (
    <Button
      class="plain"
      aria-label={`Move ${name} ${way}`}
      aria-disabled={!canMove(by)}
      onClick={() => canMove(by) && act("dashboard.move_rule", { id, by })}
    >
      <Icon name={way} />
    </Button>
  );
  return (
    <section class="card rule" data-off={!enabled || status === "unsuited" || undefined}>
      <Button
        class="switch"
        role="switch"
        aria-checked={enabled}
        aria-label={name}
        onClick={() => act("edit_rule", { id, set: { enabled: enabled ? false : null } })}
      />
      <div class="row">
        <h2>{name}</h2>
        <Badge text={text} tone={tone} />
      </div>
      <div class="row tight tools">
        {mover("up", -1)}
        {mover("down", 1)}
        <Button id={keyOf(rule)} aria-label={`Edit ${name}`} onClick={() => edit(rule)}>
          Edit
        </Button>
      </div>
      <div class="stack tight words">
        <p class="sentence">
          When {conditionInWords(condition!, clauses) ?? <code>{condition}</code>},{" "}
          {stepsInWords(definition)}.
        </p>
        <div class="row tight">
          <Values values={rule.values} />
        </div>
        {enabled && <Note>{footnote(rule)}</Note>}
        {rule.warnings?.map((it) => <p key={it} class="warning">{it}</p>)}
        {rule.last_error && <p class="error">{capitalized(rule.last_error)}</p>}
      </div>
    </section>
  );
}

function footnote({ game, why, fired, seconds_ago = 0 }: ListedRule): string {
  return [
    // An action's name may come first, and an order's id last.
    capitalized(why.replace(/^\w+(?= is under way| waits)/, spaced).replace(/ \(o\d+-\w+\)$/, "")),
    fired && `fired ${counted(fired, "time")}, last ${ago(seconds_ago)}`,
    model.look!.games.length > 1 && game && `in ${game}`,
  ].filter(Boolean).join(" · ");
}
