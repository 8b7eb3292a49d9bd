import { command, z } from "tagalong";

export default command({
  description: "Drop an item, by id or by slot.",
  input: {
    item_id: z.string().optional(),
    slot: z.int().optional(),
  },
  run: (args, { game }) => game.order("drop_item", args),
});
