import { resolve } from "node:path";
import { z } from "zod";
import type { Permissions } from "./sandbox/sandbox.ts";

const names = z.array(z.string().min(1)).optional();

const GRANT = z.object({
  /** Of the content that the player has decided to trust. */
  fingerprint: z.string().optional(),
  read: names,
  write: names,
  net: names,
  env: names,
  run: names,
});

type Grant = z.output<typeof GRANT>;
export type Grants = Record<string, Grant>;

/** The `plugins` key of config.jsonc: what each named plugin may reach besides the game. */
export const GRANTS = z.record(z.string(), GRANT).default({});

/** What a grant allows, with its paths taken from the home folder. */
export function toPermissions({ read, write, net, env, run }: Grant, home: string): Permissions {
  const paths = (list?: string[]): string[] | undefined => list?.map((it) => resolve(home, it));
  const lists = Object.entries({ read: paths(read), write: paths(write), net, env, run });
  // To Deno, an empty list can mean everything.
  return Object.fromEntries(lists.filter(([, list]) => list?.length));
}
