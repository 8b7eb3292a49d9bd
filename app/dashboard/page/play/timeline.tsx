/** Who did what, newest first. */
import type { VNode } from "preact";
import { model } from "../model.ts";
import { Card, Note } from "../parts/layout.tsx";
import { CLOCK } from "../parts/words.ts";
import type { Entry } from "../wire.ts";

export function Timeline(): VNode {
  const lines = model.timeline.toReversed();
  return (
    <Card title="Timeline" class="timeline">
      <div class="scroll" role="log" aria-label="Who did what" aria-live="off" tabindex={0}>
        {lines.length
          ? <ol>{lines.map((it) => <Line key={it.key} entry={it} times={it.times} />)}</ol>
          : <Note>What you, the AI and your rules do appears here.</Note>}
      </div>
    </Card>
  );
}

function Line({ entry, times }: { entry: Entry; times: number }): VNode {
  const { time, game, kind, who, what, detail, tone } = entry;
  const where = model.look!.games.length > 1 && kind !== "game" && game ? ` in ${game}` : "";
  return (
    <li data-kind={kind} data-tone={tone}>
      <p>
        <strong>{who}</strong> {what}
        {where}
        {times > 1 && ` ×${times}`}
      </p>
      <time>{CLOCK.format(time)}</time>
      {detail && <p class="detail">{detail}</p>}
    </li>
  );
}
