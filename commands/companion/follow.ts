import { command, z } from "tagalong";

export default command({
  description: "Keep near the player until stop. Other orders go first, then following resumes.",
  input: {
    distance: z.number().min(0).optional(),
    max_ydiff: z.number().min(0).optional().describe("Height gap to tolerate"),
  },
  run: (args, { game }) => game.order("follow", args),
});
