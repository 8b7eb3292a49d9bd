/** The pieces that several views share. */
import { type Child, h, type Props, type View } from "../dom.ts";

const ICONS = {
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  check: "M5 13l4.5 4.5L19 7",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
};

export function icon(name: keyof typeof ICONS): View {
  return h(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: ICONS[name] }),
  );
}

/** `look` is its classes, such as ".primary". */
export function button(label: Child, onclick: () => unknown, look = "", props: Props = {}): View {
  return h(`button${look}`, { type: "button", onclick: () => void onclick(), ...props }, label);
}

export function card(title: string, { name = "", aside }: CardOptions, ...body: Child[]): View {
  return h(
    `section.card${name && `.${name}`}`,
    { key: name || title, "aria-label": title },
    h("header", {}, h("h2", {}, title), aside),
    body,
  );
}

interface CardOptions {
  name?: string;
  aside?: Child;
}

export function heading(title: string, lead: string, aside?: Child): View {
  return h("div.heading", {}, h("div", {}, h("h1", {}, title), h("p", {}, lead)), aside);
}

export function badge(text: string, tone: "good" | "warn" | "bad" | "quiet" = "quiet"): View {
  return h("span.badge", { "data-tone": tone }, text);
}

export function note(...text: Child[]): View {
  return h("p.note", {}, text);
}

export function problemList(problems: string[]): Child {
  return problems.length > 0 && h("ul.problems", {}, problems.map((it) => h("li", {}, it)));
}

/** What a rule's condition sees now. */
export function liveValues(values: Record<string, unknown> = {}): View[] {
  return Object.entries(values).map(([text, value]) =>
    h("span.value", {}, text, h("b", {}, typeof value === "string" ? value : JSON.stringify(value)))
  );
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
}
