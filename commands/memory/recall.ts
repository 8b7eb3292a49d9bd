import { z } from "tagalong";
import { bridgeCommand } from "../bridge.ts";
import { notebookInUse } from "./notebook_in_use.ts";
import { recollect } from "./recollection.ts";

export default bridgeCommand({
  description: "Read the notes, places and earlier play that are remembered of this world.",
  input: { query: z.string().trim().max(200).optional().describe("Words to look for") },
  readOnly: true,
  listed: false,
  scriptable: true,
  filtersFog: true,
  async run({ query }, context) {
    const options = { about: query, matchesOnly: Boolean(query), bytes: 6000 };
    return recollect(await notebookInUse(context), context.caller, options) ||
      (query ? "Nothing matches. Without a query, recall shows all." : "Nothing is remembered.");
  },
});
