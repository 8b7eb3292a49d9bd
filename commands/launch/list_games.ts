import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "List the games that the player has set up to be dialled, running or not, with " +
    "the profiles and inputs that launch_game takes for each.",
  listed: false,
  readOnly: true,
  needs: "nothing",
  filtersFog: true,
  async run(_, { bridge: { launcher }, caller }) {
    const entries = (await launcher.entries()).filter(({ name }) => caller.seesGame(name));
    // Settings hold tokens.
    return entries.map(({ name, link, connected, launch }) => ({ name, link, connected, launch }));
  },
});
