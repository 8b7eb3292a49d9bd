import type { Problems } from "../../commands/bridge.ts";
import { TagalongError } from "../../lib/errors.ts";
import { configPath } from "../home/config.ts";
import { readConfig } from "../host/settings.ts";
import type { Connection } from "../host/connection/connection.ts";
import { openConnection } from "../faces.ts";
import type { Place } from "../home/place.ts";
import { type Change, planSetup } from "./plan.ts";

export interface Finding {
  verdict: "ok" | "note" | "fail";
  subject: string;
  text: string;
  fix?: string;
}

interface Status {
  games: { name: string; link: string; status: string; attention?: { id: string } }[];
  rules_held_by?: string[];
}

const FIXES: Record<keyof Problems, string> = {
  config: "Correct config.jsonc as that says.",
  rules: "Correct the rule and save the file. `tagalong rules check` tests it.",
  plugins: "Correct the file, or move it out of the commands folder.",
  games: "Start the game with its mod, or run `tagalong connect` again.",
  mind: "Open the dashboard, and test the model again.",
};

/** Checks each thing that stands between an AI client and a game. */
export async function* examine(place: Place): AsyncGenerator<Finding> {
  const config = await Promise.try(() => readConfig(place.home)).catch(TagalongError.from);
  yield config instanceof TagalongError
    ? { verdict: "fail", subject: "config", text: config.message, fix: FIXES.config }
    : { verdict: "ok", subject: "config", text: configPath(place.home) };
  yield* clients(planSetup(place));

  const connection = await openConnection({ player: true, isBrief: true }, {
    place,
    expectGames: true,
  })
    .catch(TagalongError.from);
  if (connection instanceof TagalongError) {
    if (connection.code === "bad_file") {
      yield {
        verdict: "note",
        subject: "the rest",
        text: "cannot be checked until the config loads",
      };
    } else {
      yield {
        verdict: "fail",
        subject: connection.code === "storage" ? "home" : "port",
        text: connection.message,
      };
    }
    return;
  }
  const owner = connection.host ? "is free" : "is held by a running Tagalong";
  yield { verdict: "ok", subject: "port", text: `${place.port} ${owner}` };
  try {
    yield* bridge(connection, place);
  } finally {
    await connection.close();
  }
}

function* clients(plan: Change[]): Generator<Finding> {
  if (!plan.some(({ action }) => action === "none" || action === "update")) {
    const fix = plan.length
      ? "Run `tagalong setup`."
      : "Install an AI client, then run `tagalong setup`.";
    yield {
      verdict: plan.length ? "fail" : "note",
      subject: "AI clients",
      text: "none is set up",
      fix,
    };
  }
  for (const { client: { id, title: subject }, action, path, problem } of plan) {
    const fix = `Run \`tagalong setup ${id}\`.`;
    if (action === "none") yield { verdict: "ok", subject, text: path };
    if (action === "add") {
      yield { verdict: "note", subject, text: "installed, but not set up", fix };
    }
    if (action === "update") {
      yield { verdict: "fail", subject, text: "starts another copy, home folder or port", fix };
    }
    if (action === "skip") {
      yield {
        verdict: "fail",
        subject,
        text: `${path}: ${problem}`,
        fix: `Repair that file. ${fix}`,
      };
    }
  }
}

async function* bridge(connection: Connection, { port }: Place): AsyncGenerator<Finding> {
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
    yield { verdict: "note", subject: "rules", text, fix: "Run `tagalong resume`." };
  }
  if (!games.length) {
    const fix = `Start the game with its mod pointed at http://127.0.0.1:${port}.`;
    yield { verdict: "note", subject: "games", text: "none is connected", fix };
  }
  for (const { name: subject, link, status, attention } of games) {
    if (status === "frozen") {
      yield {
        verdict: "fail",
        subject,
        text: "not running frames",
        fix: "Unpause or restart the game.",
      };
    } else if (attention) {
      const fix =
        `Read \`tagalong call get_log\`, then run \`tagalong call acknowledge id=${attention.id}\`.`;
      yield { verdict: "fail", subject, text: "reported a fault, so changes are blocked", fix };
    } else {
      yield { verdict: "ok", subject, text: `connected (${link})` };
    }
  }
}
