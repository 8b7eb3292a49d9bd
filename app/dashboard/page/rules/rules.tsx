/** Every rule by rank. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { act } from "../act.ts";
import { model } from "../model.ts";
import { Button, Icon } from "../parts/controls.tsx";
import { Card, Heading, Note, ProblemList } from "../parts/layout.tsx";
import { usePolled } from "../polling.ts";
import type { ListedRule, RuleList, Vocabulary } from "../wire.ts";
import { edit, editing, keyOf } from "./draft.ts";
import { Editor } from "./editor.tsx";
import { Rule } from "./rule.tsx";

const RULES_A_PAGE = 50;

export function Rules(): VNode | null {
  const [skip, setSkip] = useState(0);
  const { value } = usePolled<RuleList>("list_rules", 400, { args: { skip, limit: RULES_A_PAGE } });
  const game = model.look!.shown?.name;
  const { value: vocabulary } = usePolled<Vocabulary>("dashboard.vocabulary", 5000, { game });
  useEffect(() => void (value?.rules.length === 0 && setSkip(0)), [value]);
  if (!value) return null;
  const { total, rules, problems } = value;
  const { draft } = editing;
  const current = rules.find((rule) => keyOf(rule) === draft?.key);
  const taken = rules.filter((it) => it !== current).map(({ definition }) => definition.name);
  const clauses = vocabulary?.clauses ?? [];
  // One keyed list, so that the editor keeps its state if its rule leaves the list meanwhile.
  const editor = draft && <Editor key={`draft ${draft.key}`} {...{ draft, current, taken }} />;
  const rows = rules.flatMap((rule, i) => {
    const source = sourceOf(rule);
    const canMove = (by: number): boolean =>
      skip + i + by >= 0 && skip + i + by < total && sourceOf(rules[i + by] ?? rule) === source;
    const isFirst = i === 0 || sourceOf(rules[i - 1]) !== source;
    return [
      isFirst && <p key={source} class="source">{source}</p>,
      rule === current ? editor : <Rule key={keyOf(rule)} {...{ rule, clauses, canMove }} />,
    ];
  });
  const add = (
    <Button id="new" class="primary" onClick={() => edit()}>
      <Icon name="plus" />New rule
    </Button>
  );
  const openFolder = (): unknown => act("dashboard.open", { what: "rules" });
  return (
    <div class="narrow">
      <Heading title="Rules" aside={add}>
        When this happens, do that. Higher rules go first.
      </Heading>
      {problems.length > 0 && (
        <Card title="Needs a look" aside={<Button onClick={openFolder}>Open folder</Button>}>
          <ProblemList problems={problems} />
        </Card>
      )}
      <div class="rules">{[!current && editor, ...rows].filter(Boolean)}</div>
      {!total && !draft && (
        <section class="card empty">
          <h2>No rules yet</h2>
          <p>Begin with the starter rules, make your own, or ask your AI to write one.</p>
          <AddStarterRules />
        </section>
      )}
      {total > RULES_A_PAGE && <Pages skip={skip} total={total} onTurn={setSkip} />}
    </div>
  );
}

export function AddStarterRules(): VNode {
  const add = (): unknown => act("add_starter_rules", {}, { game: model.look!.shown?.name });
  return <Button onClick={add}>Add starter rules</Button>;
}

/** A rule moves only among those of its source. */
function sourceOf({ file, agent }: ListedRule): string {
  return file ?? (agent ? `Set by agent ${agent}` : "Set by you");
}

function Pages(props: { skip: number; total: number; onTurn(skip: number): void }): VNode {
  const { skip, total, onTurn } = props;
  function turn(label: string, to: number): VNode {
    const can = to >= 0 && to < total;
    return (
      <Button aria-disabled={!can} data-repeats onClick={() => can && onTurn(to)}>{label}</Button>
    );
  }
  return (
    <div class="row spread">
      {turn("Previous", skip - RULES_A_PAGE)}
      <Note>{skip + 1} to {Math.min(total, skip + RULES_A_PAGE)} of {total.toLocaleString()}</Note>
      {turn("Next", skip + RULES_A_PAGE)}
    </div>
  );
}
