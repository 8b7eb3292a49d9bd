/** The boxes and labels that several views share. */
import type { ComponentChildren, VNode } from "preact";
import { plain } from "./phrases.ts";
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

export function OutsideLink({ to, text }: { to: string; text: string }): VNode {
  return <a href={to} target="_blank" rel="noreferrer">{text}</a>;
}

/** Text whose https addresses are links. It is for our own notes, never a game's or an AI's words. */
export function Linked({ text }: { text: string }): VNode {
  const parts = text.split(/(https:\/\/[\w./-]*\w)/);
  return <>{parts.map((it, i) => i % 2 ? <OutsideLink key={i} to={it} text={it} /> : it)}</>;
}

/** What a rule's condition sees now. That 70% of a hundred is 70 goes without saying. */
export function Values({ values = {} }: { values?: Record<string, unknown> }): VNode {
  const telling = Object.entries(values).filter(([code, it]) => !code.startsWith(`${it}% of `));
  return (
    <>
      {telling.map(([code, value]) => (
        <span class="value" key={code} title={code}>
          {nameOf(code)}
          <b title={asText(value)}>{value && typeof value === "object" ? "…" : plain(value)}</b>
        </span>
      ))}
    </>
  );
}

/** `nearest('enemy').distance` reads as "nearest enemy distance". */
function nameOf(code: string): string {
  if (code === "human.distance") return "distance to you";
  // Several arguments are only ever typed, and would run together.
  if (code.includes(",")) return code;
  const words = code.replace(/(['"()_]|\.(?!\d))+/g, " ").trim();
  return code.includes("% of ") ? `${words} is` : words;
}
