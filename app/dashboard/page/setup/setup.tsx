/** The first-run checklist. Each step is ticked by what is true now, not by having been clicked. */
import type { ComponentChildren, VNode } from "preact";
import { isMindOn, ModelChoice } from "../companion/built_in.tsx";
import { model } from "../model.ts";
import { Button, Icon } from "../parts/controls.tsx";
import { Heading, Note } from "../parts/layout.tsx";
import { counted } from "../parts/words.ts";
import { startDemo } from "../play/play.tsx";
import { usePolled } from "../polling.ts";
import { AddStarterRules } from "../rules/rules.tsx";
import type { GameList, RuleList } from "../wire.ts";
import { Clients } from "./clients.tsx";
import { Games } from "./games.tsx";

export function SetUp(): VNode {
  const { demoRunning, listeners, shown } = model.look!;
  const { value: games } = usePolled<GameList>("dashboard.games", 1000);
  const { value: rules } = usePolled<RuleList>("list_rules", 2000, {
    args: { limit: 1 },
    game: shown?.name,
  });
  return (
    <div class="narrow">
      <Heading title="Welcome to Tagalong">
        Four short steps, in any order, and an AI can play beside you.
      </Heading>
      <ol class="steps">
        <Task number={1} title="Try the demo game" isDone={demoRunning}>
          <Note>
            A small cave, with a companion to look after. It needs no AI and no other game.
          </Note>
          <div class="row">
            <Button class="primary" onClick={startDemo}>
              {demoRunning ? "Go to the demo" : "Start the demo"}
            </Button>
          </div>
        </Task>
        <Task
          number={2}
          title="Connect your AI"
          isDone={listeners.length > 0 || isMindOn()}
        >
          <ModelChoice />
          <Clients />
        </Task>
        <Task number={3} title="Connect a game" isDone={games?.rows.some(isSetUp)}>
          {games && <Games {...games} />}
        </Task>
        <Task number={4} title="Add the starter rules" isDone={rules?.starter_installed}>
          <Note>
            Rules are reflexes, such as healing when hurt. They act at once, with or without an AI.
          </Note>
          <div class="row">
            {rules && !rules.starter_installed && <AddStarterRules />}
            {!!rules?.total && <a href="#rules">See your {counted(rules.total, "rule")}</a>}
          </div>
        </Task>
      </ol>
    </div>
  );
}

function isSetUp({ status }: GameList["rows"][number]): boolean {
  return status !== "new";
}

interface TaskProps {
  number: number;
  title: string;
  isDone?: boolean;
  children: ComponentChildren;
}

function Task({ number, title, isDone, children }: TaskProps): VNode {
  return (
    <li class="card" data-done={isDone || undefined} aria-label={title}>
      {isDone
        ? (
          <span class="tick" role="img" aria-label="Done">
            <Icon name="check" />
          </span>
        )
        : <span class="tick" aria-hidden>{number}</span>}
      <div class="stack">
        <h2>{title}</h2>
        {children}
      </div>
    </li>
  );
}
