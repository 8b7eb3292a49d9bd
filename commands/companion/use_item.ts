import { command, z } from "tagalong";

export default command({
  description: "Use or eat an item from the inventory.",
  input: {
    item: z.string().min(1),
  },
  run: (args, { game }) => game.order("use_item", args),
});
