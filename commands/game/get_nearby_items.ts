import { command, z } from "tagalong";

export default command({
  description: "List the items lying nearby, nearest first.",
  input: {
    range: z.number().min(0).optional(),
  },
  readOnly: true,
  run: (args, { game }) => game.order("get_nearby_items", args),
});
