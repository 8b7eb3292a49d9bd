import type { Problems } from "../../commands/bridge.ts";
import { TagalongError } from "../../lib/errors.ts";
import { openConnection } from "../faces.ts";
import { configPath } from "../home/config.ts";
import type { Place } from "../home/place.ts";
import type { Connection } from "../host/connection/connection.ts";
import { readConfig } from "../host/settings.ts";
import { clientFindings } from "./client_findings.ts";
import { type Finding, press } from "./finding.ts";
import { modFindings } from "./mod_findings.ts";
import { planSetup } from "./plan.ts";

interface Status {
  games: { name: string; link: string; status: string; attention?: { id: string } }[];
  rules_held_by?: string[];
}

const FIXES: Record<keyof Problems, string | undefined> = {
  config: "Open config.jsonc in a text editor, and correct it as that says.",
  rules: "Correct it in the dashboard's Rules, or in its file. `tagalong rules check` tests it.",
  plugins: "Press Open folder in the dashboard's Plugins, then correct the file or move it out.",
  // Each names its own cause, which may be a mod's complaint or a game that cannot be reached.
  games: undefined,
  mind: "Open the dashboard, and test the model again.",
};

/** Checks each thing that stands between an AI client and a game. */
export async function* examine(place: Place): AsyncGenerator<Finding> {
  const config = await Promise.try(() => readConfig(place.home)).catch(TagalongError.from);
  const configError = config instanceof TagalongError ? config.message : undefined;
  yield configError
    ? { verdict: "fail", subject: "config", text: configError, fix: FIXES.config }
    : { verdict: "ok", subject: "config", text: configPath(place.home) };
  yield* clientFindings(planSetup(place));
  yield* modFindings(place.port);

  const options = { place, expectGames: true };
  const connection = await openConnection({ player: true, isBrief: true }, options)
    .catch(TagalongError.from);
  if (connection instanceof TagalongError) return yield cannotStart(connection);
  const owner = connection.host ? "is free" : "is in use by a running Tagalong";
  yield { verdict: "ok", subject: "port", text: `${place.port} ${owner}` };
  try {
    for await (const finding of askHost(connection, place)) {
      if (!configError || !finding.text.includes(configError)) yield finding;
    }
  } finally {
    await connection.close();
  }
}

function cannotStart({ code, message }: TagalongError): Finding {
  if (code === "bad_file") {
    return {
      verdict: "note",
      subject: "the rest",
      text: "cannot be checked until the config loads",
    };
  }
  return { verdict: "fail", subject: code === "storage" ? "home" : "port", text: message };
}

async function* askHost(connection: Connection, { port }: Place): AsyncGenerator<Finding> {
  const ask = async <T>(name: string): Promise<T> =>
    (await connection.call(name, {}, { whole: true })).value as T;
  // A read waits for a game that has yet to find a new host.
  await ask("get_game_state");
  const problems = await ask<Problems>("get_problems");
  for (const [subject, fix] of Object.entries(FIXES)) {
    const found = problems[subject as keyof Problems];
    for (const text of found) yield { verdict: "fail", subject, text, fix };
    if (!found.length && ["rules", "plugins"].includes(subject)) {
      yield { verdict: "ok", subject, text: "no problems" };
    }
  }
  const { games, rules_held_by: holders } = await ask<Status>("status");
  if (holders) {
    const text = `held by ${holders.join(" and ")}`;
    yield { verdict: "note", subject: "rules", text, fix: press("Resume", "resume") };
  }
  if (!games.length) {
    const fix = `Choose your game in the dashboard, or point its mod at http://127.0.0.1:${port}.`;
    yield { verdict: "note", subject: "games", text: "none is connected", fix };
  }
  yield* games.map(judgeGame);
}

function judgeGame({ name: subject, link, status, attention }: Status["games"][number]): Finding {
  if (status === "frozen") {
    const fix = "Unpause or restart the game.";
    return { verdict: "fail", subject, text: "not running frames", fix };
  }
  if (!attention) return { verdict: "ok", subject, text: `connected (${link})` };
  const allow = press("Allow changes", `call acknowledge id=${attention.id}`);
  const fix = `${allow} \`tagalong call get_log\` shows what went wrong.`;
  return { verdict: "fail", subject, text: "reported a fault, so changes are blocked", fix };
}
