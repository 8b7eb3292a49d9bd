import { z } from "tagalong";
import { valuesSeen } from "../../contingency/language/inspect.ts";
import { show } from "../../contingency/language/values.ts";
import { nameAll, Rule } from "../../contingency/rule.ts";
import { errorOf, readOrThrow } from "../../contingency/rule_error.ts";
import { ruleReader } from "../../contingency/schema.ts";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "Check one rule as it is being typed, and show what its condition sees now.",
  input: { rule: z.record(z.string(), z.unknown()) },
  readOnly: true,
  listed: false,
  needs: "player",
  run({ rule: written }, { bridge: { rules } }) {
    let live = {};
    let warnings: string[] = [];
    const error = errorOf(() => {
      const rule = new Rule(nameAll([readOrThrow(ruleReader, written)])[0], {});
      const review = rules.review();
      const error = review.errorIn(rule);
      if (error) throw error;
      warnings = review.warningsOn(rule);
      const [game] = review.gamesOf(rule);
      if (!game) return;
      const values = valuesSeen(rule.expressions.map(({ expression }) => expression), game);
      live = { game: game.name, holds: show(rule.condition.evaluate(game)), values };
    });
    return error ? { ok: false, ...error.problem } : { ok: true, warnings, ...live };
  },
});
