import { z } from "tagalong";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "Change, switch, move, remove or add a rule. A file keeps its comments.",
  input: {
    id: z.string().optional().describe("From list_rules. Without it, a rule is added"),
    file: z.string().default("mine.jsonc").describe("Where a new rule goes"),
    set: z.record(z.string(), z.unknown()).optional().describe("Keys to change; null unsets"),
    place: z.int().min(0).optional().describe("Among the rules of its file or agent, from 0"),
    remove: z.boolean().optional().describe('The result\'s "undo" is the edit that brings it back'),
    was: z.object({ name: z.string(), file: z.string().optional() }).optional()
      .describe("Finds the rule if it has changed meanwhile, or adds it again if it has gone"),
    restore: z.string().optional().describe('From a removal\'s "undo"'),
  },
  listed: false,
  needs: "player",
  async run(edit, { bridge: { rules }, caller }) {
    const { editRule } = await import("../../contingency/edit.ts");
    return editRule(rules, caller, edit);
  },
});
