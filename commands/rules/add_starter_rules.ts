import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "Add the starter pack to the player's rule files.",
  listed: false,
  needs: "player",
  async run(_, { bridge: { rules } }) {
    const { installStarter } = await import("../../contingency/starter.ts");
    const path = installStarter(rules.options.folder, rules.options.save);
    rules.reload();
    return { path };
  },
});
