import { existsSync } from "node:fs";
import { join } from "node:path";
import { MOD_FILES } from "../../../bridge-plugin/luanti/mod.ts";
import { TagalongError } from "../../../lib/errors.ts";
import { DEFAULT_PORT } from "../../../links/long_poll/port.ts";
import { readIfPresent, saveWithBackup, writeAtomically } from "../../../lib/files.ts";
import type { InstallOptions, InstallPlan, InstallTarget } from "../../known_game.ts";
import { withSetting } from "./conf.ts";
import { expectWorld, settingsFileOf } from "./worlds.ts";

const QUIT_FIRST =
  "Luanti rewrites its settings as it quits: if it is open, quit it and install again.";

/** What installing the Luanti mod in a world takes. Nothing is written until it is applied. */
export function planInstall(world: string, options: InstallOptions): InstallPlan {
  expectWorld(world);
  const { port, config = settingsFileOf(world) } = options;
  const folder = join(world, "worldmods", "tagalong");
  const steps: { change: string; make(): string | undefined }[] = [];
  if (!isUpToDate(folder)) {
    const change = `${existsSync(folder) ? "Update" : "Install"} the mod in ${folder}`;
    steps.push({ change, make: () => writeMod(world, folder) });
  }
  if (config && editSettings(config, port) !== undefined) {
    steps.push({
      change: `Let the mod reach Tagalong, and keep its retries out of the chat, in ${config}`,
      make(): string | undefined {
        // Edited afresh, since Luanti may have saved while the player was reading the plan.
        const text = editSettings(config, port);
        return text === undefined ? undefined : saveWithBackup(config, text);
      },
    });
  }
  return {
    changes: steps.map(({ change }) => change),
    notes: [
      ...steps.length ? [QUIT_FIRST] : [],
      ...config
        ? []
        : [`Add this to the server's settings file:\n${withModSettings("", port).trim()}`],
    ],
    apply: () => steps.flatMap(({ make }) => make() ?? []),
  };
}

export function modStateIn(world: string): InstallTarget["mod"] {
  const folder = join(world, "worldmods", "tagalong");
  return !existsSync(folder) ? "absent" : isUpToDate(folder) ? "current" : "outdated";
}

function isUpToDate(folder: string): boolean {
  return Object.entries(MOD_FILES).every(([name, text]) =>
    new TextDecoder().decode(readIfPresent(join(folder, name))) === text
  );
}

/** Luanti never sees half a mod, and a copy that the player may have changed is kept. */
function writeMod(world: string, folder: string): string | undefined {
  const stamp = new Date().toISOString().replace(/\D/g, "");
  // Luanti skips a mod folder whose name starts with a dot.
  const draft = join(world, "worldmods", `.tagalong.${stamp}`);
  for (const [name, text] of Object.entries(MOD_FILES)) {
    writeAtomically(join(draft, name), text, { mode: 0o644 });
  }
  const backup = existsSync(folder) ? join(world, `tagalong.${stamp}.backup`) : undefined;
  if (backup) Deno.renameSync(folder, backup);
  Deno.renameSync(draft, folder);
  return backup;
}

/** The settings file as it should be, or undefined if it is so already. */
function editSettings(path: string, port: number): string | undefined {
  const bytes = readIfPresent(path);
  try {
    const before = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    if (before.includes("\0")) throw new Error("it is not UTF-8 text");
    const after = withModSettings(before, port);
    return after === before ? undefined : after;
  } catch (error) {
    const why = (error as Error).message;
    throw new TagalongError("bad_file", `Nothing was changed. Cannot edit ${path}: ${why}.`);
  }
}

function withModSettings(text: string, port: number): string {
  const allowed = withSetting(text, "secure.http_mods", (mods = "") => {
    if (mods.split(",").some((mod) => mod.trim() === "tagalong")) return mods;
    return mods ? `${mods.replace(/,$/, "")},tagalong` : "tagalong";
  });
  // While Tagalong is closed, Luanti would fill the chat with the mod's failed requests.
  const quiet = withSetting(allowed, "chat_log_level", (level = "none") => level);
  return withSetting(quiet, "tagalong.url", (url) => {
    // An address on another host is the player's own doing.
    const leaveAlone = url ? !/^http:\/\/127\.0\.0\.1:\d+$/.test(url) : port === DEFAULT_PORT;
    return leaveAlone ? url : `http://127.0.0.1:${port}`;
  });
}
