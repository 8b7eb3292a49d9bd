import { bridgeCommand } from "../bridge.ts";
import { NOTE_TEXT } from "./notebook.ts";
import { notebookInUse } from "./notebook_in_use.ts";

export default bridgeCommand({
  description: "Keep a fact about this world or the player for later sessions.",
  input: { text: NOTE_TEXT },
  listed: false,
  scriptable: true,
  filtersFog: true,
  async run({ text }, context) {
    const { id } = (await notebookInUse(context)).remember(context.caller, text);
    return `Kept as note ${id}.`;
  },
});
