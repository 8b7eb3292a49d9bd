import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "List what is wrong with the config, the rules, the plugins and the games.",
  readOnly: true,
  listed: false,
  run: (_, { bridge }) => bridge.problems(),
});
