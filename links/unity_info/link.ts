import type { Fields } from "../../lib/json.ts";
import type { Link } from "../../core/games/link.ts";
import type { Order } from "../../core/orders/order.ts";
import { refuseTimestamps } from "../timestamp.ts";
import { CHANGES } from "./changes.ts";
import { CONNECTION } from "./connection.ts";
import type { Ask } from "./handler.ts";
import { PICTURES } from "./pictures.ts";
import type { GameProcess } from "./process.ts";
import { READS } from "./reads.ts";
import type { Settings } from "./settings.ts";
import { parseMembers } from "./values.ts";

const HANDLERS = { ...CONNECTION, ...READS, ...CHANGES, ...PICTURES };

/** Carries orders to one game's UnityInfoBridge. */
export class UnityLink implements Link {
  readonly kind = "unity-info";

  constructor(readonly process: GameProcess, readonly settings: Settings) {}

  async send({ action: { name, readOnly }, parameters, caller, signal }: Order): Promise<Fields> {
    const { process, settings } = this;
    refuseTimestamps(name, parameters);
    const asker = (changes: boolean): Ask => async (method, params = {}) => {
      const result = await process.request(method, params, { action: name, changes, signal });
      parseMembers(result);
      return result;
    };
    const handler = HANDLERS[name];
    if (!handler) return await asker(!readOnly)(name, parameters);
    return await handler(parameters, {
      ask: asker(false),
      change: asker(true),
      caller,
      port: process.address.port,
      settings,
    });
  }
}
