import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "Show your name, role and rights, the other agents, and whose turn it is.",
  readOnly: true,
  listed: false,
  needs: "nothing",
  scriptable: true,
  filtersFog: true,
  run: (_, { bridge: { agents: { directory }, core }, caller: { agent, rights } }) => ({
    name: agent ?? "player",
    role: agent && directory.roleOf(agent),
    ...rights,
    agents: directory.names,
    turn: core.turns?.current,
  }),
});
