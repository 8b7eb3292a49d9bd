/** A rule while it is being edited. Keys that the editor has no field for are left as they are. */
import { act } from "./act.ts";
import { refresh } from "./feed.ts";
import { call } from "./line.ts";
import { redraw } from "./model.ts";
import type { Choice, Definition, ListedRule, Verdict } from "./wire.ts";

const TYPING_MS = 150;
const LIVE_MS = 700;

export const editing: { draft?: Draft; choices: Choice[] } = { choices: [] };

export class Draft {
  readonly key: string;
  readonly original?: ListedRule;
  rule: Definition;
  verdict?: Verdict;
  /** Why the last save failed. */
  refusal?: string;
  asksToRemove = false;
  /** What each field holds, which may not yet read as a value. */
  #typed = new Map<string, string>();
  #timer?: ReturnType<typeof setTimeout>;

  private constructor(key: string, original?: ListedRule) {
    this.key = key;
    this.original = original;
    this.rule = { ...original?.definition };
  }

  static async open(key: string, original?: ListedRule): Promise<void> {
    editing.draft = new Draft(key, original);
    editing.draft.#check();
    editing.choices = (await call<Choice[]>("dashboard.choices")).value ?? [];
    redraw();
  }

  get parameters(): Record<string, unknown> {
    return typeof this.rule.parameters === "object" ? this.rule.parameters : {};
  }

  /** A field is a key of the rule, or `parameters.` and a parameter's name. */
  text(field: string): string {
    const [holder, key] = this.#place(field);
    const value = holder[key] ?? "";
    return this.#typed.get(field) ?? (typeof value === "string" ? value : JSON.stringify(value));
  }

  type(field: string, text: string, { isText = true } = {}): void {
    this.#typed.set(field, text);
    this.set(field, text.trim() ? (isText ? text : valueOf(text)) : undefined);
    if (field === "action") this.#dropUnusedParameters();
  }

  set(field: string, value: unknown): void {
    const [holder, key] = this.#place(field);
    const changed = withoutGaps({ ...holder, [key]: value });
    const parameters = Object.keys(changed).length ? changed : undefined;
    this.rule = holder === this.rule ? changed : withoutGaps({ ...this.rule, parameters });
    this.refusal = undefined;
    this.#checkIn(TYPING_MS);
    redraw();
  }

  async save(): Promise<void> {
    const unset = Object.keys(this.original?.definition ?? {}).map((key) => [key, null]);
    const set = { ...Object.fromEntries(unset), ...this.rule };
    const { error } = await call("edit_rule", { id: this.original?.id, set });
    this.refusal = error?.message;
    await refresh("rules");
    if (!error) this.close();
    redraw();
  }

  async remove(): Promise<void> {
    const { error } = await act("edit_rule", { id: this.original?.id, remove: true });
    if (!error) this.close();
  }

  /** Hands the focus back to the button that opened it. */
  close(): void {
    editing.draft = undefined;
    redraw();
    requestAnimationFrame(() =>
      (document.getElementById(this.key) ?? document.getElementById("new"))?.focus()
    );
  }

  #place(field: string): [holder: Record<string, unknown>, key: string] {
    const [, name] = field.match(/^parameters\.(.*)/s) ?? [];
    return name === undefined ? [this.rule, field] : [this.parameters, name];
  }

  /** Those of the action that was there before. */
  #dropUnusedParameters(): void {
    const taken = editing.choices.find(({ name }) => name === this.rule.action)?.parameters;
    for (const key of Object.keys(this.parameters)) {
      if (taken?.every(({ name }) => name !== key)) this.type(`parameters.${key}`, "");
    }
  }

  #checkIn(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), ms);
  }

  async #check(): Promise<void> {
    if (editing.draft !== this) return;
    const { rule } = this;
    // A condition is worth checking before there is an action to go with it.
    const lacksDeed = !rule.action && !rule.steps;
    const checked = lacksDeed ? { ...rule, action: "status", parameters: undefined } : rule;
    const { value } = rule.condition ? await call<Verdict>("check_rule", { rule: checked }) : {};
    if (rule !== this.rule) return;
    this.verdict = value;
    this.#checkIn(LIVE_MS);
    redraw();
  }
}

/** What is not JSON stays text, for the host to accept as a template or to explain. */
function valueOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function withoutGaps(fields: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}
