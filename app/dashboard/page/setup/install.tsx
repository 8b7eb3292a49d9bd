/** Installing, updating and removing a mod that we ship. Changes are shown before they are made. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { act, tell } from "../act.ts";
import { call } from "../connection.ts";
import { Button, ErrorText, Form, Input } from "../parts/controls.tsx";
import { Badge, Linked, Note } from "../parts/layout.tsx";
import type { Answer, InstallSteps, ModFolder } from "../wire.ts";

const STATES = {
  absent: { text: "No mod", tone: "quiet" },
  outdated: { text: "Mod out of date", tone: "warn" },
  current: { text: "Mod installed", tone: "good" },
  blocked: { text: "Mod not working yet", tone: "warn" },
} as const;

interface Request {
  game: string;
  folder: string;
  remove: boolean;
}

type Review = Request & Answer<InstallSteps> & { isDone?: boolean };

interface Props {
  game: string;
  title: string;
  target: "world" | "game";
  folders: ModFolder[];
}

export function Installer({ game, title, target, folders }: Props): VNode {
  const [review, setReview] = useState<Review & { isTyped: boolean }>();
  const [typed, setTyped] = useState("");
  async function plan(folder: string, { remove = false, isTyped = false } = {}): Promise<void> {
    const request = { game, folder, remove };
    setReview({ ...request, isTyped, ...await call("dashboard.plan_install", request) });
  }
  const changes = review && (
    <Changes
      {...review}
      onDone={() => setReview({ ...review, isDone: true })}
      onClose={() => setReview(undefined)}
    />
  );
  const noun = target === "world" ? "world" : "copy of the game";
  return (
    <div class="stack tight folders">
      {folders.map(({ name, path, mod, obstacles }) => (
        <div class="stack" key={path}>
          <div class="row spread">
            <div class="row" title={path}>
              {name}
              <Badge {...STATES[obstacles.length ? "blocked" : mod]} />
            </div>
            <div class="row">
              {mod !== "absent" && (
                <Button
                  class="plain"
                  aria-label={`Remove the mod from ${name}`}
                  onClick={() => plan(path, { remove: true })}
                >
                  Remove…
                </Button>
              )}
              <Button
                class={mod === "current" ? "plain" : undefined}
                aria-label={`${VERBS[mod]} the mod in ${name}`}
                onClick={() => plan(path)}
              >
                {VERBS[mod]}…
              </Button>
            </div>
          </div>
          {review?.folder === path && !review.isTyped
            ? changes
            : obstacles.map((it) => (
              <p key={it} class="warning">
                <Linked text={it} />
              </p>
            ))}
        </div>
      ))}
      <details>
        <summary>
          {folders.length ? `Another ${noun}` : `No ${noun} was found. Give its folder`}
        </summary>
        <Form onSubmit={() => plan(typed, { isTyped: true })}>
          <div class="row">
            <Input
              class="grow"
              label={`The folder of the ${title} ${target}`}
              placeholder={`Paste the ${target}'s folder`}
              value={typed}
              onText={(text) => {
                setTyped(text);
                if (review?.isTyped) setReview(undefined);
              }}
            />
            <Button class="plain" onClick={() => plan(typed, { remove: true, isTyped: true })}>
              Remove…
            </Button>
            <button type="submit">Install…</button>
          </div>
          {review?.isTyped && changes}
        </Form>
      </details>
    </div>
  );
}

const VERBS = { absent: "Install", outdated: "Update", current: "Check" };

function Changes(props: Review & { onDone(): void; onClose(): void }): VNode {
  const { game, folder, remove, value, error, isDone, onDone, onClose } = props;
  if (!value) return <ErrorText text={error?.message} />;
  const blocked = value.isBlocked && "The mod is installed, but cannot work yet.";
  async function apply(): Promise<void> {
    if ((await act("dashboard.install", { game, folder, remove })).error) return;
    onDone();
    if (!blocked) tell(remove ? "The mod is removed." : "The mod is installed. Start the game.");
  }
  const isSettled = isDone || !value.changes.length;
  return (
    <div class="stack well">
      {isSettled
        ? (
          <strong>
            {remove ? "The mod is not there." : blocked || "The mod is installed and up to date."}
          </strong>
        )
        : value.changes.map((it) => <Note key={it}>{it}.</Note>)}
      {value.notes.map((it) => (
        <p key={it} class="lines">
          <Linked text={it} />
        </p>
      ))}
      <div class="row">
        {!isSettled && <Button class="primary" onClick={apply}>Make these changes</Button>}
        <Button onClick={onClose}>{isSettled ? "Close" : "Cancel"}</Button>
      </div>
    </div>
  );
}
