import { join } from "node:path";

/** Where the build puts the compiled mod. A bundle has the same folder beside its own files. */
export const COMPILED: string = join(import.meta.dirname!, "compiled");

/** The general BepInEx plugin. */
export const PLUGIN_FILES: string[] = [
  "Tagalong.dll",
  "Tagalong.BepInEx.dll",
  "Newtonsoft.Json.LICENSE.md",
];

export const MOD_FILES: string[] = [...PLUGIN_FILES, "Tagalong.Casualties.dll"];
