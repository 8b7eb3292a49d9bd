import { randomBytes } from "node:crypto";
import { createReadStream } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { TagalongError } from "../../lib/errors.ts";
import { fileError } from "../../lib/file_errors.ts";
import { JsoncFile } from "../../lib/jsonc.ts";
import { readPath } from "../../lib/json.ts";
import { schemaReader } from "../../lib/validate.ts";
import type { Variables } from "../dial.ts";
import { freePort } from "../free_port.ts";
import { type Endpoint, Session } from "./session.ts";
import type { Settings } from "./settings.ts";

const DEFAULT_PORT = 5174;
/** The mod announces itself once, while the game starts; what follows can grow to gigabytes. */
const LOG_BYTES = 32 * 1024 * 1024;
const ANNOUNCEMENT =
  /\[RimBridge\] (?:GABP server running standalone on port (\d+)|Bridge token: (\S+))/g;

type Found = { port?: unknown; token?: unknown };

/** A place where a port and a token may be found. */
interface TokenSource {
  label: string;
  /** What an entry must say to look here, and only here, next time. */
  entry: Settings;
  read(): Promise<Found>;
}

/** Where to look for an entry's game. Only one that says nothing of it is taken for RimWorld. */
export function sourcesOf(settings: Settings, launchedWith?: Variables): TokenSource[] {
  // A launcher such as Steam can lose the variables, and the mod then announces itself as usual.
  const launched = launchedWith ? [fromVariables("last launch", launchedWith)] : [];
  const sources = [...launched, ...namedIn(settings)];
  if (sources.length) return sources;
  return [fromVariables("environment", Deno.env.toObject()), fromLog(usualPlaces().log)];
}

/** For `tagalong connect`: also the files of GABS, which may be of any game. */
export async function allSources(settings: Settings): Promise<TokenSource[]> {
  if (namedIn(settings).length) return namedIn(settings);
  const { gabs, file } = usualPlaces();
  const games = await readdir(gabs, { withFileTypes: true }).catch(() => []);
  const files = games.filter((it) => it.isDirectory())
    .map(({ name }) => join(gabs, name, "bridge.json"));
  return [...sourcesOf(settings), ...[...files, file].map(fromFile)];
}

export function launchVariables(name: string, settings: Settings): Variables {
  return {
    GABP_SERVER_PORT: String(settings.port ?? freePort()),
    GABP_TOKEN: settings.token ?? randomBytes(32).toString("hex"),
    GABS_GAME_ID: name,
  };
}

/** Opens a session from the first source that leads to a mod, on `only` if that is given. */
export async function reach(
  sources: TokenSource[],
  { version, only, signal }: { version: string; only?: number; signal?: AbortSignal },
): Promise<{ source: TokenSource; endpoint: Endpoint; session: Session }> {
  const failures = [];
  for (const source of sources) {
    try {
      const found = await source.read().catch((error) => {
        const isPlain = error instanceof TagalongError || error.code === "ENOENT";
        throw isPlain ? error : fileError("read", source.label, error);
      });
      const endpoint = { port: Number(found.port), token: String(found.token), version };
      if (!found.token || !endpoint.port) throw new Error("no port and token.");
      if (only && endpoint.port !== only) throw new Error(`port ${endpoint.port}, not ${only}.`);
      return { source, endpoint, session: await Session.open(endpoint, signal) };
    } catch (error) {
      const { code, message } = error as Error & { code?: string };
      failures.push(`${source.label}: ${code === "ENOENT" ? "no such file." : message}`);
    }
  }
  const advice = "Start the game with its mod and let it load.";
  throw new TagalongError("no_game", `No GABP mod answered. ${advice} Tried ${failures.join(" ")}`);
}

function namedIn({ port = DEFAULT_PORT, token, file, log }: Settings): TokenSource[] {
  if ([token, file, log].filter(Boolean).length > 1) {
    const advice = 'Keep one of "token", "file" and "log" in config.jsonc.';
    throw new TagalongError(
      "bad_arguments",
      `The entry names several places for its token. ${advice}`,
    );
  }
  if (token) return [{ label: "config", entry: {}, read: () => Promise.resolve({ port, token }) }];
  if (file) return [fromFile(file)];
  return log ? [fromLog(log)] : [];
}

function fromVariables(label: string, variables: Variables): TokenSource {
  const { GABP_SERVER_PORT: port, GABP_TOKEN: token } = variables;
  return { label, entry: {}, read: () => Promise.resolve({ port, token }) };
}

function fromFile(file: string): TokenSource {
  async function read(): Promise<Found> {
    const found = new JsoncFile(file, await readFile(file)).read(schemaReader({}));
    const port = readPath(found, ["port"]) ?? readPath(found, ["transport", "address"]);
    return { port, token: readPath(found, ["token"]) };
  }
  return { label: file, entry: { file }, read };
}

/** A game that is not running is dialled every few seconds, while its log stays as it is. */
const logsRead = new Map<string, Found & { version: string }>();

function fromLog(given: string): TokenSource {
  async function read(): Promise<Found> {
    const log = (await stat(given)).isDirectory() ? join(given, "Player.log") : given;
    const { size, mtimeMs } = await stat(log);
    const version = `${size} ${mtimeMs}`;
    if (logsRead.get(log)?.version !== version) {
      const content = await text(createReadStream(log, { end: LOG_BYTES }));
      const lines = [...content.matchAll(ANNOUNCEMENT)];
      const last = (group: number): unknown => lines.findLast((line) => line[group])?.[group];
      // Copied, since a part of a string keeps all of it in memory.
      logsRead.set(log, structuredClone({ version, port: last(1), token: last(2) }));
    }
    return logsRead.get(log)!;
  }
  return { label: given, entry: { log: given }, read };
}

function usualPlaces(): { log: string; file: string; gabs: string } {
  const folders: Record<string, string[]> = {
    windows: ["AppData/LocalLow", "AppData/Roaming"],
    darwin: ["Library/Logs", "Library/Application Support"],
  };
  const [logs, config] = folders[Deno.build.os] ?? [".config/unity3d", ".config"];
  return {
    log: join(homedir(), logs, "Ludeon Studios", "RimWorld by Ludeon Studios", "Player.log"),
    file: join(homedir(), config, "gabp", "bridge.json"),
    gabs: join(homedir(), ".gabs"),
  };
}
