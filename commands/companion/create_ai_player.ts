import { command, z } from "tagalong";

export default command({
  description:
    "Create the companion beside the player. Until it exists, orders may move the player.",
  input: {
    offset_x: z.number().optional(),
  },
  title: "Create the companion",
  run: (args, { game }) => game.order("create_ai_player", args),
});
