import { z } from "zod";
import { type BridgeCommand, bridgeCommand } from "../../../commands/bridge.ts";
import type { Demo } from "../demo.ts";

const place = z.looseObject({ x: z.number(), y: z.number() }).optional();
const SCENE = z.looseObject({
  human: place,
  companion: place,
  vitals: z.array(z.looseObject({ name: z.string(), value: z.number() })),
  inventory: z.array(z.object({ item: z.string(), count: z.number() })),
});

export function demoCommands(demo: Demo): Record<string, BridgeCommand> {
  return {
    start_demo: bridgeCommand({
      description: "Start the demo game, afresh or as it last looked.",
      input: { from: SCENE.optional() },
      run: ({ from }) => demo.start(from),
    }),
    end_demo: bridgeCommand({ description: "End the demo game.", run: () => demo.end() }),
    walk: bridgeCommand({
      description: "Take one step as the player in the demo game.",
      input: { direction: z.enum(["left", "right", "up", "down"]) },
      run: ({ direction }) => demo.game.walk(direction),
    }),
    chat: bridgeCommand({
      description: "Speak as the player in the demo game.",
      input: { text: z.string().min(1).max(2000) },
      run: ({ text }) => demo.game.chat(text),
    }),
  };
}
