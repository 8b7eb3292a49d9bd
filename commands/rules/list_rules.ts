import { z } from "tagalong";
import { standings } from "../../contingency/explain.ts";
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
  run({ skip, limit }, { bridge: { rules }, caller }) {
    const all = standings(rules, caller);
    return {
      total: all.length,
      files: rules.files.files.map(({ name }) => name),
      problems: rules.problems,
      rules: all.slice(skip, skip + limit).map(({ rule, details, ...standing }) => {
        const { id, source, definition } = rule;
        return { id, ...source, definition, ...standing, ...details() };
      }),
    };
  },
});
