import type { z } from "zod";
import type { Bridge, Problems } from "../../commands/bridge.ts";
import type { Roster } from "../home/agents.ts";
import type { Config } from "../home/config.ts";
import type { Watched } from "../home/watch.ts";

/** Something that a host runs. */
export interface Service<Shape extends z.ZodRawShape = z.ZodRawShape> {
  /** The keys of config.jsonc that it reads. */
  config?: Shape;
  start(context: ServiceContext<Shape>): RunningService;
}

export interface ServiceContext<Shape extends z.ZodRawShape> {
  /** The core, and what the services before this one offer. */
  bridge: Bridge;
  home: string;
  roster: Roster;
  /** The settings in force. */
  config(): Config<z.output<z.ZodObject<Shape>>>;
}

export interface RunningService {
  /** Its part of what commands are given. */
  offers?: Partial<Bridge>;
  /** Called after each change to the config. */
  configure?(): void;
  watches?: Watched[];
  problems?(): Partial<Problems>;
  close?(): unknown;
  /** Once it is closed: what the process must still wait for, after the port has been freed. */
  finished?(): Promise<unknown> | undefined;
}

export function service<Shape extends z.ZodRawShape>(definition: Service<Shape>): Service {
  return definition as Service;
}
