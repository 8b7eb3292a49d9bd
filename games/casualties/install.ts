import { Buffer } from "node:buffer";
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { COMPILED, MOD_FILES } from "../../bridge-plugin/casualties/mod.ts";
import { TagalongError } from "../../lib/errors.ts";
import { existsSync } from "../../lib/exists.ts";
import { move, readIfPresent, saveWithBackup } from "../../lib/files.ts";
import { steamGames } from "../../lib/steam.ts";
import { DEFAULT_PORT } from "../../links/long_poll/port.ts";
import type { Installer, InstallOptions, InstallPlan, InstallTarget } from "../known_game.ts";
import { launchNotes, obstaclesIn } from "./install_notes.ts";

const NOT_COMPILED = "This copy of Tagalong has no compiled mod. Use a downloaded release. " +
  "In a source checkout, install the .NET SDK (outside Windows also Mono), run " +
  "`deno run -A release/assemblies.ts`, and try again.";

const isGame = (folder: string): boolean => existsSync(join(folder, "CasualtiesUnknown_Data"));
const modFolder = (game: string): string => join(game, "BepInEx", "plugins", "Tagalong");

export default {
  target: "game",
  find: (machine) =>
    steamGames(machine).filter(isGame).map((path) => ({
      name: basename(path),
      path,
      mod: modStateIn(modFolder(path)),
    })),
  plan(game, options): InstallPlan {
    if (!isGame(game)) {
      throw new TagalongError(
        "bad_arguments",
        `${game} is not the game's folder, which holds CasualtiesUnknown_Data. ` +
          "In Steam, right-click the game, then Manage, Browse local files.",
      );
    }
    return options.remove ? planRemoval(modFolder(game)) : planInstall(game, options);
  },
} satisfies Installer;

function planInstall(game: string, { port }: InstallOptions): InstallPlan {
  if (!existsSync(COMPILED)) throw new TagalongError("unsupported", NOT_COMPILED);
  const folder = modFolder(game);
  const state = modStateIn(folder);
  const settings = join(game, "BepInEx", "config", "tagalong.casualties.cfg");
  const changes = [
    state !== "current" && `${state === "absent" ? "Install" : "Update"} the mod in ${folder}`,
    withPort(settings, port) && `Point the mod at port ${port}, in ${settings}`,
  ].filter((it) => typeof it === "string");
  const obstacles = obstaclesIn(game, folder);
  const restart = `${obstacles.length ? "After that, start" : "Start"} the game, or restart it. ` +
    "Unless you change them, F8 is Stop and F9 is Resume.";
  return {
    changes,
    obstacles,
    notes: [...obstacles, ...launchNotes(game), ...changes.length ? [restart] : []],
    apply(): string[] {
      changeFiles(folder, () => {
        Deno.mkdirSync(folder, { recursive: true });
        for (const name of outdatedFiles(folder)) {
          // Renamed into place: a running game may have the old file mapped into its memory.
          const draft = join(folder, `${name}.tmp`);
          Deno.writeFileSync(draft, Deno.readFileSync(join(COMPILED, name)));
          move(draft, join(folder, name));
        }
      });
      const text = withPort(settings, port);
      const backup = text && saveWithBackup(settings, text);
      return backup ? [backup] : [];
    },
  };
}

/** Whatever else is in the folder stays, and so do the settings. */
function planRemoval(folder: string): InstallPlan {
  const files = MOD_FILES.map((name) => join(folder, name)).filter(existsSync);
  return {
    changes: files.length ? [`Remove the mod from ${folder}`] : [],
    notes: [],
    apply(): string[] {
      changeFiles(folder, () => {
        for (const file of files) Deno.removeSync(file);
        if (files.length && !readdirSync(folder).length) Deno.removeSync(folder);
      });
      return [];
    },
  };
}

function modStateIn(folder: string): InstallTarget["mod"] {
  if (!existsSync(join(folder, "Tagalong.Casualties.dll"))) return "absent";
  return outdatedFiles(folder).length ? "outdated" : "current";
}

function outdatedFiles(folder: string): string[] {
  return MOD_FILES.filter((name) => {
    const [ours, theirs] = [COMPILED, folder].map((it) => readIfPresent(join(it, name)));
    return !ours || !theirs || Buffer.compare(ours, theirs) !== 0;
  });
}

function changeFiles(folder: string, change: () => void): void {
  try {
    change();
  } catch (error) {
    const why = (error as Error).message;
    throw new TagalongError(
      "storage",
      `Cannot change ${folder}. If the game is running, quit it and try again. (${why})`,
    );
  }
}

/** The mod's settings with this port, or undefined if they need no change. */
function withPort(path: string, port: number): string | undefined {
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(readIfPresent(path));
  const line = /^[ \t]*Address[ \t]*=(.*)/m;
  const address = text.match(line)?.[1].trim() || `http://127.0.0.1:${DEFAULT_PORT}`;
  const wanted = `http://127.0.0.1:${port}`;
  // An address with another host, or with a token, is the player's own doing.
  if (address === wanted || !/^http:\/\/127\.0\.0\.1:\d+\/?$/.test(address)) return undefined;
  return line.test(text)
    ? text.replace(line, `Address = ${wanted}`)
    : `${text}\n[Tagalong]\nAddress = ${wanted}\n`;
}
