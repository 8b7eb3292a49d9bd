import { z } from "tagalong";
import { bridgeCommand } from "../bridge.ts";
import { PLACE_NAME } from "./notebook.ts";
import { notebookInUse } from "./notebook_in_use.ts";

export default bridgeCommand({
  description: "Walk to a place that mark_place has named.",
  input: {
    name: PLACE_NAME,
    arrival_distance: z.number().min(0).optional(),
    tunnel: z.boolean().optional().describe("Dig a way, where the game can"),
  },
  listed: false,
  scriptable: true,
  filtersFog: true,
  requires: ["move_to"],
  async run({ name, ...how }, context) {
    const { position } = (await notebookInUse(context)).findPlace(context.caller, name);
    return await context.call("move_to", { ...position, ...how });
  },
});
