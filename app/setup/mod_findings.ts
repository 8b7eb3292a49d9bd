import type { Installer, InstallTarget, KnownGame } from "../../games/known_game.ts";
import { KNOWN_GAMES } from "../../games/mod.ts";
import { TagalongError } from "../../lib/errors.ts";
import { thisMachine } from "../../lib/machine.ts";
import { type Finding, press } from "./finding.ts";

/** What `doctor` says of each copy of our mods that is installed on this computer. */
export async function* modFindings(port: number): AsyncGenerator<Finding> {
  for (const game of KNOWN_GAMES) {
    const installer = await game.installer?.();
    if (!installer) continue;
    try {
      const installed = installer.find(thisMachine()).filter(({ mod }) => mod !== "absent");
      yield* installed.flatMap((target) => judge(game, installer, target, port));
    } catch (error) {
      const text = `its mod cannot be checked. ${TagalongError.from(error).message}`;
      yield { verdict: "note", subject: game.title, text };
    }
  }
}

function judge(
  game: KnownGame,
  installer: Installer,
  target: InstallTarget,
  port: number,
): Finding[] {
  const subject = `${game.title} (${target.name})`;
  const { changes, notes } = installer.plan(target.path, { port });
  if (!changes.length) {
    const advice = notes.map((text): Finding => ({ verdict: "note", subject, text }));
    return [{ verdict: "ok", subject, text: "the mod is up to date" }, ...advice];
  }
  const isOld = target.mod === "outdated";
  const command = `install-mod ${game.name} --${installer.target} "${target.path}"`;
  return [{
    verdict: "fail",
    subject,
    text: isOld ? "the mod is out of date" : `the mod is not set up. To do: ${changes.join("; ")}`,
    fix: [press(isOld ? "Update" : "Check", command), ...notes].join(" "),
  }];
}
