import { quote, TagalongError } from "../../../lib/errors.ts";
import type { InGameRule, InGameRules } from "../../../core/games/link.ts";
import type { Questions } from "./questions.ts";

const NAMES = ["hunger", "thirst", "stamina"];

/** Whole numbers only: the mod reads decimals in the player's locale, where 0.5 may be 5. */
const COMPARISON = new RegExp(`^(${NAMES.join("|")})\\s*(<=|>=|==|<|>)\\s*(\\d{1,7})$`, "i");

/** The mod's own rule runner. It says nothing of a rule that it cannot read, and never fires it. */
export class ModRules implements InGameRules {
  readonly names: readonly string[] = NAMES;
  #questions: Questions;
  /** Undefined until someone has said what the mod should have. */
  #wanted?: InGameRule[];
  #confirmed?: InGameRule[];

  constructor(questions: Questions) {
    this.#questions = questions;
  }

  check(rule: InGameRule): void {
    toWire(rule);
  }

  replace(rules: InGameRule[]): void {
    this.#wanted = rules.map(toWire);
    this.deliver().catch(() => {});
  }

  /** Unless rules have been set by now, clears those that an earlier server left in the mod. */
  claim(): void {
    if (!this.#wanted) this.replace([]);
  }

  async clear(): Promise<void> {
    this.#wanted = [];
    await this.deliver().catch(() => {});
  }

  /** Sends the list unless the mod has confirmed it. Unlike an order, it is safe to send twice. */
  async deliver(): Promise<void> {
    const rules = this.#wanted;
    if (!rules || rules === this.#confirmed) return;
    const type = rules.length ? "contingency_update" : "contingency_clear";
    await this.#questions.ask([], [{ type, data: { rules } }]);
    this.#confirmed = rules;
  }
}

function toWire({ condition, action, parameters }: InGameRule): InGameRule {
  const [, name, operator, digits] = condition.trim().match(COMPARISON) ?? [];
  if (!name) {
    throw refuse(
      `it reads one comparison with a whole number, such as "hunger < 30", not ${quote(condition)}`,
    );
  }
  const number = Number(digits);
  if (operator === "<" && number === 0) throw refuse("it ignores values below 0");
  if (action === "use_item") throw refuse("it never finds an item. Tagalong's own mod does");
  if (action !== "move_to_safe" || Object.keys(parameters).length) {
    throw refuse("it can do only move_to_safe {}");
  }
  return { condition: `${name.toLowerCase()} ${operator} ${number}`, action, parameters };
}

function refuse(why: string): TagalongError {
  const where = "Only the mod sees hunger, thirst and stamina, so this rule would run there";
  return new TagalongError("bad_arguments", `${where}, and ${why}.`);
}
