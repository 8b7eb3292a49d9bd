import { createReadStream, existsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { z } from "zod";
import { bind, bindAll } from "../../commands/bind.ts";
import type { Bridge } from "../../commands/bridge.ts";
import { TOPICS } from "../../commands/mod.ts";
import { type Checked, checkFile } from "../../contingency/check.ts";
import { listRuleFiles, readText, RuleFile, unreadRuleFiles } from "../../contingency/files.ts";
import { Replay, type ReplayEntry } from "../../contingency/replay.ts";
import { installStarter } from "../../contingency/starter.ts";
import { Core } from "../../core/core.ts";
import { GAME_COMMANDS } from "../../games/commands.ts";
import { KNOWN_GAMES } from "../../games/mod.ts";
import { didYouMean, quote, TagalongError } from "../../lib/errors.ts";
import { writeAtomically } from "../../lib/files.ts";
import { zodReader } from "../../lib/validate.ts";
import { homeFolder, placeFromEnvironment } from "../home/place.ts";
import { attach } from "../host/connection/attach.ts";
import { Folder, nameOf } from "../plugins/folder.ts";
import { exitCodeOf } from "./exit_code.ts";

type Task = (args: string[]) => Promise<number | void>;

const TASKS: Record<string, Task> = { check, test, starter };
const FAULTY = exitCodeOf("bad_file");

export default function rules(args: string[]): ReturnType<Task> {
  const [task = "", ...paths] = parseArgs({ args, allowPositionals: true }).positionals;
  if (Object.hasOwn(TASKS, task)) return TASKS[task](paths);
  const hint = task && didYouMean(task, Object.keys(TASKS));
  throw new TagalongError("bad_arguments", `tagalong rules takes check, test or starter.${hint}`);
}

/** Asks a running Tagalong, which knows the games, but never starts one: that would run the rules. */
async function check(given: string[]): Promise<number> {
  const files = ruleFiles(given).map((file) => ({ file, text: readText(file) }));
  const host = await attach(placeFromEnvironment(), { player: true }).catch(() => undefined);
  const core = idleCore();
  const unread = given.length ? [] : unreadRuleFiles(rulesFolder());
  for (const problem of unread) console.error("%s", problem);
  let code = unread.length ? FAULTY : 0;
  for (const { file, text } of files) {
    const reply = await host?.call("check_rule_file", { file, text }, { whole: true });
    const { rules, problems, warnings = [], unchecked } = reply?.value as Checked ??
      checkFile(core, file, text);
    for (const problem of problems) console.error("%s", problem);
    for (const warning of warnings) console.log("%s", `Warning: ${warning}`);
    const verdict = warnings.length ? counted(warnings.length, "warning") : "no problems";
    if (problems.length) code = FAULTY;
    else console.log("%s", `${file}: ${counted(rules, "rule")}, ${verdict}.`);
    if (problems.length || !unchecked.length) continue;
    console.log("%s", `  Connect the game to check these too: ${unchecked.join(", ")}.`);
  }
  await host?.close();
  if (!files.length) console.log("%s", noFiles());
  return code;
}

async function test([recording, ...given]: string[]): Promise<number> {
  if (recording === undefined || !existsSync(recording)) {
    const cause = recording ? `There is no file ${quote(recording, 300)}.` : "Name a recording.";
    throw new TagalongError("bad_arguments", `${cause} tagalong serve --record FILE makes one.`);
  }
  const rules = ruleFiles(given).flatMap((path) => new RuleFile(path, readText(path)).rules);
  if (!rules.length) throw new TagalongError("bad_arguments", noFiles());
  const silent = new Set(rules);
  let [firings, code] = [0, 0];
  const replay = new Replay(idleCore(), rules, (entry) => {
    if ("problem" in entry) code = FAULTY;
    if (!("ms" in entry)) return console.error("%s", describe(entry));
    firings++;
    silent.delete(entry.rule);
    console.log("%s", describe(entry));
  });
  await replay.play(createInterface({ input: createReadStream(recording), crlfDelay: Infinity }));
  const never = silent.size ? ` Never fired: ${[...silent].map((it) => it.name).join(", ")}.` : "";
  console.log("%s", `${counted(firings, "firing")} in ${clockTime(replay.now)}.${never}`);
  return code;
}

async function starter(names: string[]): Promise<void> {
  const games = names.map((name) => {
    const typed = name.toLowerCase();
    const game = KNOWN_GAMES.find((it) => [it.name, ...it.otherNames ?? []].includes(typed));
    if (game) return game.name;
    const known = KNOWN_GAMES.map((it) => it.name);
    const hint = didYouMean(name, known) || " Name no game to get the general pack.";
    throw new TagalongError("bad_arguments", `${quote(name)} has no starter pack.${hint}`);
  });
  const path = await installStarter(games, {
    folder: rulesFolder(),
    save: writeAtomically,
    starterFor: (game) => KNOWN_GAMES.find(({ name }) => name === game)?.starterRules?.(),
  });
  console.log("%s", `Wrote ${path}. Its rules are in force whenever Tagalong runs.`);
}

function rulesFolder(): string {
  return join(homeFolder(), "rules");
}

function ruleFiles(given: string[]): string[] {
  return given.length ? given : listRuleFiles(rulesFolder());
}

function noFiles(): string {
  return `There are no rules in ${rulesFolder()}. tagalong rules starter adds some.`;
}

/** Knows the commands, and runs none. Of the player's own it knows only the names. */
function idleCore(): Core {
  const core = new Core({ read: (): void => {}, write: (): void => {} });
  core.commands.replace("built in", bindAll({} as Bridge, { ...TOPICS, ...GAME_COMMANDS }));
  const plugins = new Folder(homeFolder()).commandFiles().map((file) => ({
    ...bind({} as Bridge, nameOf(file), { description: "", run: (): void => {} }),
    input: zodReader(z.record(z.string(), z.unknown())),
  }));
  core.commands.replace("plugins", plugins);
  return core;
}

function describe(entry: ReplayEntry): string {
  if ("unreadableLine" in entry) return `Skipped line ${entry.unreadableLine}: it is damaged.`;
  const { game, rule } = entry;
  if ("problem" in entry) return `Rule ${quote(rule.name)} (${rule.by}): ${entry.problem}`;
  const [{ action }, ...later] = rule.steps;
  const steps = [`${action} ${quote(entry.parameters, 200)}`, ...later.map((it) => it.action)];
  const seen = Object.entries(entry.values).map(([text, value]) => `${text} = ${quote(value)}`);
  return [clockTime(entry.ms), game, `${rule.name}: ${steps.join(", ")}`, seen.join(", ")]
    .join("  ").trimEnd();
}

function clockTime(ms: number): string {
  const tenths = Math.round(ms / 100);
  return `${Math.floor(tenths / 600)}:${(tenths % 600 / 10).toFixed(1).padStart(4, "0")}`;
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
