import { z } from "tagalong";
import { statusesFor } from "../../contingency/explain.ts";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "List everyone's rules by rank, each with its definition, status and live values.",
  input: {
    skip: z.int().min(0).default(0),
    limit: z.int().min(1).default(200),
  },
  readOnly: true,
  listed: false,
  needs: "player",
  async run({ skip, limit }, { bridge: { core, rules }, caller }) {
    const { isInstalled, packsFor } = await import("../../contingency/starter.ts");
    const packs = await packsFor(core.games.all.map((it) => it.baseName), rules.options);
    const all = statusesFor(rules, caller);
    return {
      total: all.length,
      files: rules.files.files.map(({ name }) => name),
      starter_installed: packs.every(isInstalled),
      problems: rules.problems,
      rules: all.slice(skip, skip + limit).map(({ rule, details, ...status }) => {
        const { id, source: { file, agent }, definition } = rule;
        return { id, file, agent, definition, ...status, ...details() };
      }),
    };
  },
});
