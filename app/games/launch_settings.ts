/** The `launch` of an entry in config.jsonc. */
import { z } from "zod";
import type { Fields } from "../../lib/json.ts";

const ARGS = z.array(z.string()).default([]);
const ENV = z.record(z.string(), z.string()).default({});
const SURROUNDINGS = { args: ARGS, cwd: z.string().optional(), env: ENV };

const PROGRAM = z.object({ command: z.string().min(1), ...SURROUNDINGS });

/** One way to start the game, such as with another folder for its saves. */
const PROFILE = z.object({
  description: z.string().optional(),
  ...SURROUNDINGS,
  stop: PROGRAM.optional(),
});

/** What a caller may add to a launch: a switch, or one of `values` in place of `${value}`. */
const INPUT = z.object({
  description: z.string().optional(),
  args: ARGS,
  env: ENV,
  values: z.array(z.union([z.string(), z.number()]).transform(String)).min(1).optional(),
});

const FIELDS = z.object({
  command: PROGRAM.shape.command.optional(),
  ...SURROUNDINGS,
  /** The number in the address of the game's store page. */
  steam: z.int().positive().optional(),
  /** The id in the shortcut that Epic's launcher makes for the game. */
  epic: z.string().regex(/^[\w%:.-]+$/).optional(),
  /** For a game that a store's launcher starts, whose process is then not ours. */
  stop: PROGRAM.optional(),
  profiles: z.record(z.string(), PROFILE).default({}),
  default_profile: z.string().optional(),
  inputs: z.record(z.string(), INPUT).default({}),
});

export type Program = z.output<typeof PROGRAM>;
export type Launch = z.output<typeof FIELDS>;

export const LAUNCH = FIELDS.superRefine((launch, context) => {
  const message = problemOf(launch);
  if (message) context.addIssue({ code: "custom", message });
});

function problemOf(launch: Launch): string | undefined {
  const { command, steam, epic, profiles, default_profile: usual, inputs } = launch;
  if (epic ? command || steam : !command && !steam) {
    return 'give "command", "steam", both of them, or "epic"';
  }
  if (usual !== undefined && !Object.hasOwn(profiles, usual)) {
    return '"default_profile" must name one of "profiles"';
  }
  const additions = [launch, ...Object.values(profiles), ...Object.values(inputs)];
  if (!command && additions.some(({ args, env }) => args.length || Object.keys(env).length)) {
    return 'a store\'s launcher passes on no "args" or "env", so give the game\'s "command"';
  }
}

/** What a caller may choose, without the paths and variables behind it. */
export function describeLaunch({ profiles, default_profile, inputs }: Launch): Fields {
  return {
    profiles: Object.entries(profiles).map(([name, { description }]) => ({ name, description })),
    default_profile,
    inputs: Object.entries(inputs)
      .map(([name, { description, values = [true, false] }]) => ({ name, description, values })),
  };
}
