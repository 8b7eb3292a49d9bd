import { z } from "tagalong";
import { faultOf, readOrFault } from "../../contingency/fault.ts";
import { valuesSeen } from "../../contingency/language/inspect.ts";
import { show } from "../../contingency/language/values.ts";
import { nameAll, Rule } from "../../contingency/rule.ts";
import { ruleReader } from "../../contingency/schema.ts";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "Check one rule as it is being typed, and show what its condition sees now.",
  input: { rule: z.record(z.string(), z.unknown()) },
  readOnly: true,
  listed: false,
  needs: "player",
  run({ rule: written }, { bridge: { core, rules } }) {
    let live = {};
    const fault = faultOf(() => {
      const rule = new Rule(nameAll([readOrFault(ruleReader, written)])[0], {});
      const misfit = rules.judge()(rule);
      if (misfit) throw misfit;
      const game = core.games.all.find(({ name }) => rule.isFor(name));
      if (!game) return;
      const values = valuesSeen(rule.expressions.map(({ expression }) => expression), game);
      live = { game: game.name, holds: show(rule.condition.evaluate(game)), values };
    });
    return fault ? { ok: false, ...fault.problem } : { ok: true, ...live };
  },
});
