import type { DialLink } from "./dial.ts";

/** The links that config.jsonc can name. Each is loaded only when a game uses it. */
export const LINKS: Record<string, () => Promise<{ default: DialLink }>> = {
  gabp: () => import("./gabp/mod.ts"),
  "unity-info": () => import("./unity_info/mod.ts"),
  worldbox: () => import("./worldbox/mod.ts"),
  godot: () => import("./godot/mod.ts"),
};
