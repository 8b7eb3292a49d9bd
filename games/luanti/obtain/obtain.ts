import type { Context } from "tagalong";
import { type Catalogue, narrow } from "./catalogue.ts";
import { Expedition } from "./expedition.ts";
import { readBody } from "./orders.ts";
import { describe } from "./tasks.ts";

export interface Wish {
  item: string;
  count: number;
  plan: boolean;
  give: boolean;
}

export async function obtain({ item, count, plan, give }: Wish, context: Context): Promise<object> {
  const { game, progress } = context;
  const { items } = await game.order<{ items: string[] }>("get_recipes", { item });
  const start = await readBody(game);
  const catalogue = narrow(await game.order<Catalogue>("get_catalogue"), items);
  const expedition = new Expedition(context, catalogue, { item, items, count }, start);
  const tasks = await expedition.plan();
  if (plan) return { steps: tasks.map(describe) };
  if (give && !(await game.state({ names: ["human"] })).human) {
    throw new Error("The player is not in the game, so nothing can be given.");
  }

  const gaveUp = await expedition.work();
  const stranded = await expedition.goHome();
  const has = expedition.held((await readBody(game)).carried);
  const whereabouts = stranded ? ` It could not come back: ${stranded}` : "";
  if (has < count || stranded) {
    throw new Error(
      `It has ${has} of ${count} ${item}${gaveUp ? `: ${gaveUp}` : "."}${whereabouts}`,
    );
  }
  if (!give) return { has };
  progress({ fraction: 0.95, message: "bringing it to the player" });
  return await game.order<object>("give_item", { item, count, tunnel: true });
}
