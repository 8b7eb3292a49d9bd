/** What has been said, in the game or here, with the box for a message. */
import type { VNode } from "preact";
import { act } from "../act.ts";
import { Activity, isMindOn } from "../companion/built_in.tsx";
import { deedInWords } from "../companion/diary.ts";
import { model, redraw } from "../model.ts";
import { Button, Form, Input } from "../parts/controls.tsx";
import { Card, Note } from "../parts/layout.tsx";
import { CLOCK } from "../parts/words.ts";
import type { Entry } from "../wire.ts";

/** Outside the component, so that a look at another view does not lose it. */
let message = "";

function setMessage(text: string): void {
  message = text;
  redraw();
}

async function send(command: string, args: object): Promise<void> {
  const sent = message;
  if (!sent.trim()) return;
  setMessage("");
  const { error } = await act(command, args);
  if (error) setMessage(message || sent);
}

export function Conversation(): VNode {
  const { conversation, look } = model;
  return (
    <Card title="Conversation" class="conversation" aside={<Activity />}>
      <div class="scroll" role="log" aria-label="What was said" tabindex={0}>
        {conversation.length
          ? <ol>{conversation.map((it) => <Speech key={it.key} entry={it} />)}</ol>
          : <Note>Ask for something, such as “follow me” or “what do you see?”</Note>}
      </div>
      <Form
        class="stack tight"
        onSubmit={() => void send("send_message", { to: "*", content: message })}
      >
        <div class="row joined">
          <Input
            label="Message the AI"
            placeholder="Message the AI…"
            maxLength={2000}
            value={message}
            onText={setMessage}
          />
          <button type="submit" class="primary">Send</button>
        </div>
        {/* Only the demo has a chat that the page can speak in. */}
        {look!.shown?.isDemo && message
          ? (
            <Note>
              Or{" "}
              <Button class="link" onClick={() => send("dashboard.chat", { text: message })}>
                say it in the game's chat
              </Button>.
            </Note>
          )
          : <Audience />}
      </Form>
    </Card>
  );
}

function Speech({ entry: { time, kind, who, what, detail } }: { entry: Entry }): VNode {
  return (
    <li data-kind={kind}>
      <p class="note">
        <strong>{who}</strong> {what} <time>{CLOCK.format(time)}</time>
      </p>
      <p class="bubble">{detail}</p>
    </li>
  );
}

function Audience(): VNode | null {
  const { activity, problem, job, goal } = model.mind ?? {};
  if (isMindOn() && activity !== "quiet") {
    if (problem) return <p class="error">{problem}</p>;
    return goal ?? job ? <Note>Working on: {goal ?? deedInWords(job!)}</Note> : null;
  }
  const titles = model.look!.listeners.map(({ title }) => title);
  if (titles.length) return <Note>{titles.join(", ")} will see it on its next move.</Note>;
  return (
    <Note>
      No AI is connected. A message waits until <a href="#start">one is</a>.
    </Note>
  );
}
