import { command, z } from "tagalong";

export default command({
  description: "Treat one of the companion's limbs with an item from the player's inventory.",
  input: {
    limb: z.string().describe("Such as Head, UpTorso or HandF"),
    item_id: z.string(),
  },
  title: "Treat the companion",
  run: (args, { game }) => game.order("heal_ai", args),
});
