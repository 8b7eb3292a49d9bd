import actionsFight from "./tagalong/actions/fight.lua" with { type: "text" };
import actionsLife from "./tagalong/actions/life.lua" with { type: "text" };
import actionsMove from "./tagalong/actions/move.lua" with { type: "text" };
import actionsSafety from "./tagalong/actions/safety.lua" with { type: "text" };
import bodyActor from "./tagalong/body/actor.lua" with { type: "text" };
import bodyBody from "./tagalong/body/body.lua" with { type: "text" };
import bodyFood from "./tagalong/body/food.lua" with { type: "text" };
import bodyHazards from "./tagalong/body/hazards.lua" with { type: "text" };
import bodyHunger from "./tagalong/body/hunger.lua" with { type: "text" };
import bodyInit from "./tagalong/body/init.lua" with { type: "text" };
import bodyLooks from "./tagalong/body/looks.lua" with { type: "text" };
import bodyMonsters from "./tagalong/body/monsters.lua" with { type: "text" };
import bodyStorage from "./tagalong/body/storage.lua" with { type: "text" };
import bodyWeapons from "./tagalong/body/weapons.lua" with { type: "text" };
import chat from "./tagalong/chat.lua" with { type: "text" };
import client from "./tagalong/client.lua" with { type: "text" };
import conf from "./tagalong/mod.conf" with { type: "text" };
import owner from "./tagalong/owner.lua" with { type: "text" };
import proxy from "./tagalong/proxy.lua" with { type: "text" };
import schema from "./tagalong/schema.lua" with { type: "text" };
import settingtypes from "./tagalong/settingtypes.txt" with { type: "text" };
import state from "./tagalong/state.lua" with { type: "text" };
import walkingBurrow from "./tagalong/walking/burrow.lua" with { type: "text" };
import walkingCosts from "./tagalong/walking/costs.lua" with { type: "text" };
import walkingEarthworks from "./tagalong/walking/earthworks.lua" with { type: "text" };
import walkingFiller from "./tagalong/walking/filler.lua" with { type: "text" };
import walkingGoals from "./tagalong/walking/goals.lua" with { type: "text" };
import walkingHeap from "./tagalong/walking/heap.lua" with { type: "text" };
import walkingMoves from "./tagalong/walking/moves.lua" with { type: "text" };
import walkingObstacles from "./tagalong/walking/obstacles.lua" with { type: "text" };
import walkingPath from "./tagalong/walking/path.lua" with { type: "text" };
import walkingRetreat from "./tagalong/walking/retreat.lua" with { type: "text" };
import walkingRoute from "./tagalong/walking/route.lua" with { type: "text" };
import walkingStages from "./tagalong/walking/stages.lua" with { type: "text" };
import walkingStride from "./tagalong/walking/stride.lua" with { type: "text" };
import walkingTrail from "./tagalong/walking/trail.lua" with { type: "text" };
import walkingWalk from "./tagalong/walking/walk.lua" with { type: "text" };
import worldArea from "./tagalong/world/area.lua" with { type: "text" };
import worldBuilt from "./tagalong/world/built.lua" with { type: "text" };
import worldCrafted from "./tagalong/world/crafted.lua" with { type: "text" };
import worldEntities from "./tagalong/world/entities.lua" with { type: "text" };
import worldSpace from "./tagalong/world/space.lua" with { type: "text" };
import worldSurface from "./tagalong/world/surface.lua" with { type: "text" };
import worldTerrain from "./tagalong/world/terrain.lua" with { type: "text" };

/** The part of the mod that connects, walks and stays alive. */
export const BODY_FILES: Record<string, string> = {
  "actions/fight.lua": actionsFight,
  "actions/life.lua": actionsLife,
  "actions/move.lua": actionsMove,
  "actions/safety.lua": actionsSafety,
  "body/actor.lua": bodyActor,
  "body/body.lua": bodyBody,
  "body/food.lua": bodyFood,
  "body/hazards.lua": bodyHazards,
  "body/hunger.lua": bodyHunger,
  "body/init.lua": bodyInit,
  "body/looks.lua": bodyLooks,
  "body/monsters.lua": bodyMonsters,
  "body/storage.lua": bodyStorage,
  "body/weapons.lua": bodyWeapons,
  "chat.lua": chat,
  "client.lua": client,
  "mod.conf": conf,
  "owner.lua": owner,
  "proxy.lua": proxy,
  "schema.lua": schema,
  "settingtypes.txt": settingtypes,
  "state.lua": state,
  "walking/burrow.lua": walkingBurrow,
  "walking/costs.lua": walkingCosts,
  "walking/earthworks.lua": walkingEarthworks,
  "walking/filler.lua": walkingFiller,
  "walking/goals.lua": walkingGoals,
  "walking/heap.lua": walkingHeap,
  "walking/moves.lua": walkingMoves,
  "walking/obstacles.lua": walkingObstacles,
  "walking/path.lua": walkingPath,
  "walking/retreat.lua": walkingRetreat,
  "walking/route.lua": walkingRoute,
  "walking/stages.lua": walkingStages,
  "walking/stride.lua": walkingStride,
  "walking/trail.lua": walkingTrail,
  "walking/walk.lua": walkingWalk,
  "world/area.lua": worldArea,
  "world/built.lua": worldBuilt,
  "world/crafted.lua": worldCrafted,
  "world/entities.lua": worldEntities,
  "world/space.lua": worldSpace,
  "world/surface.lua": worldSurface,
  "world/terrain.lua": worldTerrain,
};
