import { spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, isAbsolute, join } from "node:path";
import { kill } from "node:process";
import { quote, TagalongError } from "../../lib/errors.ts";
import type { Variables } from "../../links/dial.ts";
import type { Program } from "./launch_settings.ts";

const WINDOWS = Deno.build.os === "windows";

/** Ids are reused, so it takes the time of its start to tell a process from a stranger. */
export interface Process {
  id: number;
  startedAt?: string;
}

export interface Started {
  process: Process;
  /** How it ended, if badly. A launcher that hands over to the game ends well. */
  failure(): string | undefined;
}

/** Starts a program, with no shell, that outlives this one. */
export async function start(program: Program, variables: Variables = {}): Promise<Started> {
  const { command, args, env, cwd = isAbsolute(command) ? dirname(command) : undefined } = program;
  const child = spawn(command, args, {
    cwd,
    env: { ...Deno.env.toObject(), ...env, ...variables },
    detached: true,
    stdio: "ignore",
  });
  await once(child, "spawn").catch(({ message }) => {
    throw new TagalongError("failed", `Cannot start ${quote(command, 260)}: ${message}`);
  });
  child.unref();
  return {
    process: { id: child.pid!, startedAt: await startTime(child.pid!) },
    failure: () => child.exitCode ? `exit code ${child.exitCode}` : child.signalCode ?? undefined,
  };
}

export async function isRunning(process: Process | undefined): Promise<boolean> {
  return !!process?.startedAt && process.startedAt === await startTime(process.id);
}

/** Ends a process with its children, since many games start through a script. */
export async function end({ id }: Process, force: boolean): Promise<void> {
  if (!WINDOWS) return void kill(-id, force ? "SIGKILL" : "SIGTERM");
  // By its full path, since an AI client may have started us with another PATH.
  const taskkill = join(Deno.env.get("SystemRoot") ?? "C:\\Windows", "System32", "taskkill.exe");
  // Without /F it closes the game's windows, as the player would.
  await output(taskkill, "/PID", `${id}`, "/T", ...force ? ["/F"] : []);
}

async function startTime(id: number): Promise<string | undefined> {
  if (WINDOWS) return (await import("./windows_processes.ts")).startTime(id);
  const [state, ...time] = (await output("ps", "-o", "state=", "-o", "lstart=", "-p", `${id}`))
    .split(/\s+/);
  // Z: it has ended, and only waits for its parent to notice.
  return state && !state.startsWith("Z") ? time.join(" ") : undefined;
}

async function output(command: string, ...args: string[]): Promise<string> {
  const env = { LC_ALL: "C", TZ: "UTC" };
  const { stdout } = await new Deno.Command(command, { args, env, stdin: "null" }).output();
  return new TextDecoder().decode(stdout).trim();
}
