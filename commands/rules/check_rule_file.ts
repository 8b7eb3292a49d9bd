import { z } from "tagalong";
import { checkFile } from "../../contingency/check.ts";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "Check the text of a rule file against the commands and the connected games.",
  input: {
    file: z.string().describe("What messages call it"),
    text: z.string(),
  },
  readOnly: true,
  listed: false,
  needs: "player",
  run: ({ file, text }, { bridge }) => checkFile(bridge.core, file, text),
});
