/** Whatever needs the player now, above every view. */
import type { ComponentChildren, VNode } from "preact";
import { act } from "../act.ts";
import { model } from "../model.ts";
import { Button } from "../parts/controls.tsx";
import type { Tone } from "../parts/layout.tsx";

/** Why nothing is happening. It stays in sight however far the page is scrolled. */
export function StateBanner(): VNode | null {
  if (model.connection === "lost") {
    const text = "Open it again, and this page will carry on by itself.";
    return <Banner tone="warn" title="Tagalong is not running." text={text} />;
  }
  if (!model.look?.stopped) return null;
  return (
    <Banner
      tone="warn"
      title="Stopped by you."
      text="No AI or rule can act until you resume. An AI may still talk."
    >
      <Resume />
    </Banner>
  );
}

export function Banners(): VNode | null {
  const { connection, look, problems } = model;
  if (connection !== "open" || !look) return null;
  return (
    <>
      {!!problems?.config.length && (
        <Banner tone="bad" title="Your settings need a fix." text={problems.config.join("\n")}>
          <Button
            onClick={() =>
              act("dashboard.open", { what: "config" })}
          >
            Open the file
          </Button>
          <Button
            onClick={() =>
              act("dashboard.open", { what: "home" })}
          >
            Open folder
          </Button>
        </Banner>
      )}
      {!look.stopped && look.heldRules.length > 0 && (
        <Banner tone="warn" title="Rules on hold." text={`Held by ${look.heldRules.join(", ")}.`}>
          <Resume />
        </Banner>
      )}
      {look.games.map(({ name, title, attention }) =>
        attention && (
          <Banner
            key={name}
            tone="bad"
            title={`${title} reported a fault, so nothing may change it.`}
            text={attention.summary}
          >
            <Button onClick={() => act("acknowledge", { id: attention.id }, { game: name })}>
              Allow changes
            </Button>
          </Banner>
        )
      )}
    </>
  );
}

function Resume(): VNode {
  return <Button class="primary" onClick={() => act("resume")}>Resume</Button>;
}

interface BannerProps {
  tone: Tone;
  title: string;
  text: string;
  children?: ComponentChildren;
}

function Banner({ tone, title, text, children }: BannerProps): VNode {
  return (
    <div class="banner" data-tone={tone}>
      <p>
        <strong>{title}</strong> {text}
      </p>
      <div class="row">{children}</div>
    </div>
  );
}
