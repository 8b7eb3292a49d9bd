import { command, z } from "tagalong";

export default command({
  description: "Pick up a nearby item: the named one, or the nearest.",
  input: {
    item: z.string().optional(),
    search_range: z.number().min(0).optional(),
    slot: z.int().optional(),
    force: z.boolean().optional(),
  },
  run: (args, { game }) => game.order("pick_up_item", args),
});
