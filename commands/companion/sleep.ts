import { command } from "tagalong";

export default command({
  description: "Lie down and sleep.",
  run: (args, { game }) => game.order("sleep", args),
});
