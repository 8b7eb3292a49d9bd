import assert from "node:assert/strict";
import { delay } from "../../../lib/async.ts";

/**
 * Keeps rewriting one client's `once` rule, which gives an order of its own each time. Whichever
 * host is asked afterwards must have loaded the last version that was confirmed, or a later one.
 */
export async function rewriteRules(trial, seat) {
  const { arena } = trial;
  const name = `once-${seat}`;
  let possible = [undefined];
  while (!trial.over) {
    const tag = trial.tag("once rule");
    const rule = { name, game: "ledger", condition: "health > 0", action: "work", once: true };
    const reply = await arena.seats[seat]
      ?.call("update_contingency", { rules: [{ ...rule, parameters: { tag } }] }).catch(() => {});
    possible = reply && !reply.isError ? [tag] : [...possible, tag];
    await delay(trial.random() * 600);

    const { rules, problems } = await arena.ask("list_rules");
    const stored = rules.find(({ definition }) => definition.name === name);
    assert.ok(possible.includes(stored?.definition.parameters.tag), `${name} was lost`);
    assert.deepEqual(problems, []);
  }
}
