import { z } from "zod";
import { toSchema } from "../../lib/schema.ts";
import type { Offer } from "./tools.ts";

const text = z.string();

/** The protocol's optional methods, under the names that their actions have. */
const METHODS = {
  gabp_list_resources: {
    method: "resources/list",
    description: "List the resources that the mod offers.",
    input: { pattern: text.optional().describe("A glob"), namespace: text.optional() },
  },
  gabp_read_resource: {
    method: "resources/read",
    description: "Read one of the mod's resources.",
    input: { uri: text },
  },
  gabp_get_state: {
    method: "state/get",
    description: "Read the game's state, or some components of it.",
    input: { components: z.array(text).optional(), playerId: text.optional() },
  },
  gabp_set_state: {
    method: "state/set",
    description: "Change the game's state.",
    input: {
      updates: z.record(text, z.unknown()),
      playerId: text.optional(),
      validate: z.boolean().optional(),
    },
  },
};

/** An action for each of those methods that a mod says it has. */
export function methodOffers(offered: string[]): Offer[] {
  return Object.entries(METHODS).filter(([, { method }]) => offered.includes(method))
    .map(([name, { method, description, input }]) => ({
      method,
      action: {
        name,
        alias: method,
        description,
        schema: toSchema(z.object(input)),
        group: "gabp",
        readOnly: method !== "state/set",
      },
    }));
}
