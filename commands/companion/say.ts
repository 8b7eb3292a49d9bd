import { command, z } from "tagalong";

export default command({
  description: "Say something in the game's chat. Does not wait for other orders.",
  input: {
    message: z.string().min(1).max(1000),
  },
  run: (args, { game }) => game.order("say", args),
});
