import { BODY_FILES } from "./body_files.ts";
import actionsBlocks from "./tagalong/actions/blocks.lua" with { type: "text" };
import actionsChests from "./tagalong/actions/chests.lua" with { type: "text" };
import actionsCraft from "./tagalong/actions/craft.lua" with { type: "text" };
import actionsFarm from "./tagalong/actions/farm.lua" with { type: "text" };
import actionsItems from "./tagalong/actions/items.lua" with { type: "text" };
import actionsLook from "./tagalong/actions/look.lua" with { type: "text" };
import actionsNature from "./tagalong/actions/nature.lua" with { type: "text" };
import bodyHands from "./tagalong/body/hands.lua" with { type: "text" };
import bodyInventory from "./tagalong/body/inventory.lua" with { type: "text" };
import bodyStations from "./tagalong/body/stations.lua" with { type: "text" };
import bodyTools from "./tagalong/body/tools.lua" with { type: "text" };
import init from "./tagalong/init.lua" with { type: "text" };
import worldItems from "./tagalong/world/items.lua" with { type: "text" };
import worldNature from "./tagalong/world/nature.lua" with { type: "text" };
import worldProfile from "./tagalong/world/profile.lua" with { type: "text" };
import worldRecipes from "./tagalong/world/recipes.lua" with { type: "text" };
import worldSearch from "./tagalong/world/search.lua" with { type: "text" };
import worldSources from "./tagalong/world/sources.lua" with { type: "text" };

/** The Luanti mod as it ships: each file's text, by its path in the `tagalong` folder. */
export const MOD_FILES: Record<string, string> = {
  ...BODY_FILES,
  "actions/blocks.lua": actionsBlocks,
  "actions/chests.lua": actionsChests,
  "actions/craft.lua": actionsCraft,
  "actions/farm.lua": actionsFarm,
  "actions/items.lua": actionsItems,
  "actions/look.lua": actionsLook,
  "actions/nature.lua": actionsNature,
  "body/hands.lua": bodyHands,
  "body/inventory.lua": bodyInventory,
  "body/stations.lua": bodyStations,
  "body/tools.lua": bodyTools,
  "init.lua": init,
  "world/items.lua": worldItems,
  "world/nature.lua": worldNature,
  "world/profile.lua": worldProfile,
  "world/recipes.lua": worldRecipes,
  "world/search.lua": worldSearch,
  "world/sources.lua": worldSources,
};
