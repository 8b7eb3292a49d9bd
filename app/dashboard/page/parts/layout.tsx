/** The boxes and labels that several views share. */
import type { ComponentChildren, VNode } from "preact";
import { asText } from "./words.ts";

interface Titled {
  title: string;
  /** Stands beside the title. */
  aside?: ComponentChildren;
  class?: string;
  children?: ComponentChildren;
}

export type Tone = "good" | "warn" | "bad" | "quiet";

export function Card({ title, aside, class: look = "", children }: Titled): VNode {
  return (
    <section class={`card ${look}`} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

export function Heading({ title, aside, children }: Titled): VNode {
  return (
    <div class="heading">
      <div>
        <h1>{title}</h1>
        <p>{children}</p>
      </div>
      {aside}
    </div>
  );
}

export function Logo(): VNode {
  return <img src="/dashboard/icon.svg" alt="" />;
}

export function Badge({ text, tone = "quiet" }: { text: string; tone?: Tone }): VNode {
  return <span class="badge" data-tone={tone}>{text}</span>;
}

export function Note({ children }: { children: ComponentChildren }): VNode {
  return <p class="note">{children}</p>;
}

export function ProblemList({ problems }: { problems: readonly string[] }): VNode | null {
  if (!problems.length) return null;
  return <ul class="problems">{problems.map((it) => <li key={it}>{it}</li>)}</ul>;
}

/** Names with their values, such as what a rule's condition sees now. */
export function Values({ values = {} }: { values?: Record<string, unknown> }): VNode {
  return (
    <>
      {Object.entries(values).map(([name, value]) => (
        <span class="value" key={name}>
          {name}
          <b title={asText(value)}>{value && typeof value === "object" ? "…" : asText(value)}</b>
        </span>
      ))}
    </>
  );
}
