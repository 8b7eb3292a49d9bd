import { z } from "tagalong";
import { quote, TagalongError } from "../../lib/errors.ts";
import { bridgeCommand } from "../bridge.ts";
import { PLACE_NAME } from "./notebook.ts";
import { notebookInUse } from "./notebook_in_use.ts";
import { showPosition } from "./recollection.ts";

export default bridgeCommand({
  description: "Remember where the companion or the player stands, by a name for go_to_place.",
  input: {
    name: PLACE_NAME,
    at: z.enum(["companion", "player"]).default("companion"),
  },
  listed: false,
  scriptable: true,
  filtersFog: true,
  async run({ name, at }, context) {
    const book = await notebookInUse(context);
    const state = await context.game.state({ names: ["position", "human", "body"] });
    const { position } = (at === "player" && state.body !== "human" ? state.human : state) ?? {};
    if (typeof position?.x !== "number" || typeof position.y !== "number") {
      throw new TagalongError("unsupported", `The game does not say where the ${at} is.`);
    }
    book.mark(context.caller, name, position);
    return `${quote(name)} is at ${showPosition(position)}.`;
  },
});
