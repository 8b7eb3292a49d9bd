import { z } from "tagalong";
import { updateRules } from "../../contingency/changes.ts";
import { MAX_RULES } from "../../contingency/schema.ts";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  title: "Change rules",
  description: "Add, change or remove some of your rules by name, keeping the rest.",
  input: {
    rules: z.array(z.record(z.string(), z.unknown())).max(MAX_RULES).optional()
      .describe("As in set_contingency. For a known name, only the keys to change; null unsets"),
    remove: z.array(z.string()).max(MAX_RULES).optional().describe("Names"),
  },
  needs: "rules",
  filtersFog: true,
  run: ({ rules = [], remove = [] }, { bridge, scope }) =>
    updateRules(bridge.rules, scope, rules, remove),
});
