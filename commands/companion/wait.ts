import { command, z } from "tagalong";

export default command({
  description: "Stand still for some seconds of game time.",
  input: {
    seconds: z.number().min(0).default(1),
  },
  run: (args, { game }) => game.order("wait", args),
});
