import { command } from "tagalong";

export default command({
  description: "Take a picture of the game.",
  readOnly: true,
  run: (args, { game }) => game.order("screenshot", args),
});
