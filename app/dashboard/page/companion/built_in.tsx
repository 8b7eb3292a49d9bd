/** The built-in AI: whether it is on, what it is doing, and what it has cost. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { MindStatus } from "../../../../mind/wire.ts";
import { act, tell } from "../act.ts";
import { model } from "../model.ts";
import { Button, ErrorText, Field, Form } from "../parts/controls.tsx";
import { Badge, Note, ProblemList, type Tone } from "../parts/layout.tsx";
import { LABELS, useRequests } from "../parts/requests.ts";
import { counted } from "../parts/words.ts";
import { refresh } from "../polling.ts";
import { ModelForm } from "./model_form.tsx";

const ACTIVITIES: Record<MindStatus["activity"], { text: string; tone: Tone }> = {
  off: { text: "Off", tone: "quiet" },
  idle: { text: "Listening", tone: "good" },
  thinking: { text: "Thinking…", tone: "good" },
  working: { text: "Working", tone: "good" },
  quiet: { text: "Quiet while your AI app plays", tone: "quiet" },
  stopped: { text: "Stopped", tone: "warn" },
  limited: { text: "At its limit", tone: "warn" },
};

export function isMindOn(): boolean {
  const settings = model.mind?.settings;
  return !!settings && settings.enabled !== false;
}

export function Activity(): VNode | null {
  return model.mind?.settings ? <Badge {...ACTIVITIES[model.mind.activity]} /> : null;
}

export function ModelChoice(): VNode {
  const [isOpen, setOpen] = useState(false);
  const { settings, problem } = model.mind ?? {};
  const problems = new Set([problem ?? [], model.problems?.mind ?? []].flat());
  return (
    <div class="stack">
      <div class="row spread">
        <div class="row">
          <strong>{settings?.model ?? "Built-in AI"}</strong>
          <Activity />
        </div>
        <div class="row">
          {!isOpen && settings && (
            isMindOn()
              ? <Button class="plain" onClick={() => act("mind.turn_off")}>Turn off</Button>
              : <Button class="primary" onClick={() => act("mind.turn_on")}>Turn on</Button>
          )}
          {!isOpen && (
            <Button
              class={settings ? undefined : "primary"}
              onClick={() => setOpen(true)}
            >
              {settings ? "Change the model…" : "Choose a model…"}
            </Button>
          )}
        </div>
      </div>
      {!settings && (
        <Note>
          It answers whenever you speak in the game. It needs a model: a free one on this computer,
          or a paid one online.
        </Note>
      )}
      <ProblemList problems={[...problems]} />
      {isOpen && <ModelForm onClose={() => setOpen(false)} />}
    </div>
  );
}

export function Spending({ settings, today, calls_this_hour }: MindStatus): VNode | null {
  const [typed, setTyped] = useState<{ calls: string; dollars: string }>();
  const { problem, ask } = useRequests([typed]);
  if (!settings) return null;
  const { calls_per_hour, dollars_per_day } = settings;
  const limits = typed ?? { calls: `${calls_per_hour}`, dollars: `${dollars_per_day}` };
  async function save(): Promise<void> {
    const { error } = await ask("Saving…", "mind.save", {
      ...settings,
      calls_per_hour: limits.calls.trim(),
      dollars_per_day: limits.dollars.replace("$", "").replace(",", ".").trim(),
    });
    if (error) return;
    await refresh();
    setTyped(undefined);
    tell("The limits are saved.");
  }
  return (
    <>
      <p>
        Today: <strong>{counted(today.calls, "call")}</strong>, costing{" "}
        <strong>{today.estimated && "at most "}${today.dollars.toFixed(2)}</strong>. In the last
        hour: {counted(calls_this_hour, "call")}.
      </p>
      {today.estimated && <Note>This model's price is not known, so a high one is assumed.</Note>}
      <Form onSubmit={save} data-unsaved={!!typed}>
        <div class="fields">
          <Field
            label={LABELS.calls_per_hour}
            required
            value={limits.calls}
            onText={(calls) => setTyped({ ...limits, calls })}
          />
          <Field
            label={LABELS.dollars_per_day}
            required
            value={limits.dollars}
            onText={(dollars) => setTyped({ ...limits, dollars })}
          />
        </div>
        <ErrorText text={problem} />
        <div class="row">
          {typed && <button type="submit" class="primary">Save the limits</button>}
        </div>
      </Form>
    </>
  );
}
