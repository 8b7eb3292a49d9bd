import { command } from "tagalong";

export default command({
  description: "Remove the companion.",
  title: "Remove the companion",
  run: (args, { game }) => game.order("destroy_ai_player", args),
});
