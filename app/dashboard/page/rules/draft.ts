/** A rule while it is being edited. Keys that the editor has no field for are left as they are. */
import { call } from "../connection.ts";
import { redraw } from "../model.ts";
import { asText } from "../parts/words.ts";
import { refresh } from "../polling.ts";
import type { Definition, ListedRule } from "../wire.ts";

/** The open draft, which outlives a look at another view. */
export const editing: { draft?: Draft } = {};

/** Unlike its id, this survives an edit. */
export function keyOf({ file, agent, definition: { game, name } }: ListedRule): string {
  return JSON.stringify([file, agent, game, name]);
}

/** Opens a rule, or a new one, in the editor. */
export function edit(rule?: ListedRule): void {
  const open = (): void => void (editing.draft = new Draft(rule));
  if (editing.draft) editing.draft.leave(open);
  else open();
  redraw();
}

export class Draft {
  readonly key: string;
  readonly original?: ListedRule;
  rule: Definition;
  /** Why the last save failed. */
  refusal?: string;
  /** What to do once the player has said whether to keep their changes. */
  leaving?: () => void;
  /** What each field holds, which may not yet read as a value. */
  #typed = new Map<string, string>();

  constructor(original?: ListedRule) {
    this.key = original ? keyOf(original) : "new";
    this.original = original;
    this.rule = { ...original?.definition };
  }

  get parameters(): Record<string, unknown> {
    return typeof this.rule.parameters === "object" ? this.rule.parameters : {};
  }

  /** The keys that the player has changed, with null for those cleared. */
  get changes(): Record<string, unknown> {
    const before: Definition = this.original?.definition ?? {};
    return Object.fromEntries(
      Object.keys({ ...before, ...this.rule })
        .filter((key) => JSON.stringify(before[key]) !== JSON.stringify(this.rule[key]))
        .map((key) => [key, this.rule[key] ?? null]),
    );
  }

  get isChanged(): boolean {
    return Object.keys(this.changes).length > 0;
  }

  /** A field is a key of the rule, or `parameters.` and a parameter's name. */
  text(field: string): string {
    const [holder, key] = this.#place(field);
    return this.#typed.get(field) ?? asText(holder[key] ?? "");
  }

  type(field: string, text: string, { isText = true } = {}): void {
    this.#typed.set(field, text);
    this.set(field, text.trim() ? (isText ? text : valueOf(text)) : undefined);
  }

  set(field: string, value: unknown): void {
    const [holder, key] = this.#place(field);
    const changed = withoutGaps({ ...holder, [key]: value });
    const parameters = Object.keys(changed).length ? changed : undefined;
    this.rule = holder === this.rule ? changed : withoutGaps({ ...this.rule, parameters });
    this.refusal = undefined;
    redraw();
  }

  /**
   * `current` is the rule as it is now, which a text editor may have changed. Only the player's
   * changes go into it. If it is gone, the whole draft is saved. Resolves with any warning.
   */
  async save(current: ListedRule | undefined, name: string): Promise<string | undefined> {
    const { original } = this;
    const changes = { ...this.changes, ...name !== this.rule.name && { name } };
    const { value, error } = await call<{ warning?: string }>("edit_rule", {
      id: (current ?? original)?.id,
      set: current ? changes : { ...this.rule, ...changes },
      was: original && { name: original.definition.name, file: original.file },
    });
    this.refusal = error?.message;
    await refresh();
    if (error) this.stay();
    else this.close();
    return value?.warning;
  }

  /** Closes, but asks first if that would lose changes. */
  leave(next: () => void = () => {}): void {
    this.leaving = next;
    if (this.isChanged) redraw();
    else this.close();
  }

  stay(): void {
    this.leaving = undefined;
    redraw();
  }

  close(): void {
    editing.draft = undefined;
    this.leaving?.();
    redraw();
    // The focus goes back to the button that opened it.
    const opener = document.getElementById(this.key) ?? document.getElementById("new");
    if (!editing.draft) opener?.focus();
  }

  #place(field: string): [holder: Record<string, unknown>, key: string] {
    const [, name] = field.match(/^parameters\.(.*)/s) ?? [];
    return name === undefined ? [this.rule, field] : [this.parameters, name];
  }
}

/** What is not JSON stays text, for the host to accept ("5s", a template) or to explain. */
function valueOf(text: string): unknown {
  try {
    return JSON.parse(text.trim().replace(/^(-?)\.(?=\d+$)/, (_, sign) => `${sign}0.`));
  } catch {
    return text;
  }
}

function withoutGaps(fields: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}
