import { z } from "tagalong";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "Change, switch, move, remove or add a rule. A file keeps its comments.",
  input: {
    id: z.string().optional().describe("From list_rules. Without it, a rule is added"),
    file: z.string().default("mine.jsonc").describe("Where a new rule goes"),
    set: z.record(z.string(), z.unknown()).optional().describe("Keys to change; null unsets"),
    place: z.int().min(0).optional().describe("Among the rules of its file or agent, from 0"),
    remove: z.boolean().optional(),
  },
  listed: false,
  needs: "player",
  async run({ id, file, ...edit }, { bridge: { rules } }) {
    const { addToFile, editRule } = await import("../../contingency/edit.ts");
    const rule = id === undefined ? addToFile(rules, file, edit) : editRule(rules, id, edit);
    return rule ? { id: rule.id, name: rule.name } : { removed: true };
  },
});
