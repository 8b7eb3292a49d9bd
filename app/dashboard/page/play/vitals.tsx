import type { VNode } from "preact";
import { model } from "../model.ts";
import { Badge, Card, Note } from "../parts/layout.tsx";
import { inWords } from "../parts/words.ts";
import type { ShownGame, Vital } from "../wire.ts";

export function Vitals({ game: { name, health, can, scene } }: { game: ShownGame }): VNode | null {
  const { vitals, inventory, companion, human, isDead } = scene;
  const isAwaited = !companion && can.includes("create_ai_player");
  if (!vitals.length && !inventory.length && !isAwaited && !isDead) return null;
  const title = companion || isDead || (isAwaited && !health)
    ? "Companion"
    : human
    ? "You"
    : "State";
  return (
    <Card title={title} aside={isDead && <Badge text="Dead" tone="bad" />}>
      {isDead
        ? <Note>Your companion has died.</Note>
        : !vitals.length && isAwaited && <Note>Not in the game yet.</Note>}
      {vitals.map((it) => <Bar key={it.name} {...it} />)}
      {health && <History game={name} max={health.max} />}
      <div class="row tight">
        {inventory.map(({ item, count }, i) => (
          <span class="value" key={i}>
            {item}
            <b>×{count}</b>
          </span>
        ))}
      </div>
    </Card>
  );
}

function Bar({ name, value, max }: Vital): VNode {
  const share = max ? value / max : 1;
  const isLow = name === "hunger" ? max !== undefined && share > 0.7 : share < 0.3;
  return (
    <div class="vital" data-low={isLow || undefined}>
      <span>{inWords(name)}</span>
      {max ? <progress max={max} value={value} aria-label={name} /> : <span />}
      <b>{value.toLocaleString(undefined, { maximumFractionDigits: value < 10 ? 1 : 0 })}</b>
    </div>
  );
}

/** Health over the last two minutes, or for as long as the page has been open. */
function History({ game, max = 1 }: { game: string; max?: number }): VNode | null {
  const readings = model.health.get(game) ?? [];
  if (readings.length < 2) return null;
  const values = readings.map(({ value }) => value);
  const ceiling = Math.max(max, ...values);
  const span = Math.max(1, readings.at(-1)!.time - readings[0].time);
  const x = (time: number): string => ((time - readings[0].time) / span * 100).toFixed(2);
  const y = (value: number): string => (38 - Math.max(0, value) / ceiling * 35).toFixed(1);
  const line = `0 ${y(values[0])}${readings.map((it) => `H${x(it.time)}V${y(it.value)}`).join("")}`;
  return (
    <figure>
      <svg class="chart" viewBox="0 0 100 40" preserveAspectRatio="none" aria-hidden>
        <path class="area" d={`M0 40L${line}V40z`} />
        <path class="line" d={`M${line}`} />
      </svg>
      <figcaption class="row spread">
        <span>Health, last {Math.round(span / 1000)} s</span>
        <span>lowest {Math.round(Math.min(...values))}</span>
      </figcaption>
    </figure>
  );
}
