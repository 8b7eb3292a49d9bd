import { z } from "tagalong";
import { TagalongError } from "../../lib/errors.ts";
import { bridgeCommand } from "../bridge.ts";
import { CODE, lastScripts } from "./run_script.ts";

const PARAMETER = z.string().regex(/^[a-z]\w{0,39}$/i);
const TYPE = z.string().refine(
  (type) => /^(string|number|integer|boolean|any)\??$/.test(type),
  "must be string, number, integer, boolean or any, followed by ? if it may be left out",
);

export default bridgeCommand({
  description: "Keep a script that worked as a named command, for later sessions and for rules.",
  input: {
    name: z.string(),
    description: z.string().min(1).max(2000),
    code: CODE.optional().describe("By default your last script"),
    input: z.record(PARAMETER, TYPE).optional().describe("Its args, as {n: number, item: string?}"),
    read_only: z.boolean().optional(),
  },
  needs: "save",
  filtersFog: true,
  async run(draft, { bridge, caller, signal }) {
    const { name, code = lastScripts.get(caller) } = draft;
    if (!code) {
      const cause = "No script has worked on this connection yet, so give its code.";
      throw new TagalongError("bad_arguments", cause);
    }
    const file = await bridge.scripts.save({ ...draft, code }, signal);
    return `Saved as ${file}. If ${name} is not among your tools, run_command runs it.`;
  },
});
