import { setRules } from "../../contingency/changes.ts";
import { RULES } from "../../contingency/schema.ts";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  title: "Set rules",
  description: "Replace your rules for this game. They act at once between your calls, and " +
    "interrupt your orders; earlier ones outrank later ones. Conditions: health < 30% and " +
    "has('bandage'), nearest('enemy').distance < 4, count('apple') > 2, chat('come'), " +
    "interrupt('oxygen_low'), any path into state, or, not, + - * /.",
  input: { rules: RULES },
  needs: "rules",
  filtersFog: true,
  run: ({ rules }, { bridge, scope }) => setRules(bridge.rules, scope, rules),
});
