/** The companion's mind: the built-in AI, its character and what it remembers. */
import type { VNode } from "preact";
import type { Line } from "../../../../mind/wire.ts";
import { model } from "../model.ts";
import { Card, Heading, Note } from "../parts/layout.tsx";
import { CLOCK } from "../parts/words.ts";
import { usePolled } from "../polling.ts";
import type { Kind } from "../wire.ts";
import { ModelChoice, Spending } from "./built_in.tsx";
import { deedInWords, lineInWords } from "./diary.ts";
import { Memory } from "./memory.tsx";
import { Persona } from "./persona.tsx";

export function Companion(): VNode {
  const { mind, look } = model;
  const game = look!.shown;
  return (
    <div class="narrow">
      <Heading title="Companion">What it thinks with, who it is, and what it remembers.</Heading>
      <Card title="Model">
        <ModelChoice />
      </Card>
      {mind?.settings && (
        <>
          <Card title="What it is doing" class="timeline">
            {mind.goal && <p>Its goal: {mind.goal}</p>}
            {mind.job && <p>Right now: {deedInWords(mind.job)}</p>}
            <Diary game={game?.name} />
          </Card>
          <Card title="Calls and cost">
            <Spending {...mind} />
          </Card>
        </>
      )}
      <Card title="Character">
        <Persona />
      </Card>
      <Card title={game ? `Memory in ${game.title}` : "Memory"}>
        {game
          ? <Memory key={game.name} game={game.name} />
          : <Note>Each game and world has its own memory. Start a game to see it.</Note>}
      </Card>
    </div>
  );
}

const SPEAKERS: Record<Line["kind"], [kind: Kind, label: string]> = {
  owner: ["player", "You said"],
  other: ["game", "It heard"],
  rule: ["rule", "A rule asked"],
  said: ["agent", "It said"],
  did: ["agent", "It did"],
  event: ["game", "It noticed"],
  problem: ["game", "Problem"],
};

function Diary({ game }: { game?: string }): VNode {
  const { value: lines } = usePolled<Line[]>("mind.conversation", 1000, { args: { game } });
  if (!lines?.length) return <Note>Nothing yet. Speak to it in the game, or under Play.</Note>;
  return (
    <div
      class="scroll alone"
      role="log"
      aria-label="What it heard, said and did"
      aria-live="off"
      tabindex={0}
    >
      <ol>
        {lines.toReversed().map(({ time, kind, ...line }, i) => (
          <li
            key={i}
            data-kind={SPEAKERS[kind][0]}
            data-tone={kind === "problem" ? "bad" : undefined}
          >
            <p>
              <strong>{SPEAKERS[kind][1]}:</strong> {lineInWords({ time, kind, ...line })}
            </p>
            <time>{CLOCK.format(time)}</time>
          </li>
        ))}
      </ol>
    </div>
  );
}
