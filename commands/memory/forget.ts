import { z } from "tagalong";
import { TagalongError } from "../../lib/errors.ts";
import { bridgeCommand } from "../bridge.ts";
import { PLACE_NAME } from "./notebook.ts";
import { notebookInUse } from "./notebook_in_use.ts";

export default bridgeCommand({
  description: "Delete a remembered note by its id, or a place by its name.",
  input: { id: z.int().optional(), place: PLACE_NAME.optional() },
  listed: false,
  scriptable: true,
  filtersFog: true,
  async run({ id, place }, context) {
    if ((id === undefined) === (place === undefined)) {
      throw new TagalongError("bad_arguments", "forget needs either a note's id or a place.");
    }
    const book = await notebookInUse(context);
    if (id === undefined) book.forgetPlace(context.caller, place!);
    else book.edit(context.caller, id);
    return "Forgotten.";
  },
});
