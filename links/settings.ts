/** What the links' settings share, in config.jsonc and in the replaced servers' variables. */
import { z } from "zod";
import { quote, TagalongError } from "../lib/errors.ts";
import { typedPath } from "../lib/machine.ts";

export const PORT = z.int().min(1).max(65535);

/** A pasted token or name often brings a space with it. */
export const TEXT = z.string().trim().min(1);

/** Made absolute, since `connect` saves it for a host that starts in another folder. */
export const PATH = TEXT.overwrite(typedPath);

/** Undefined if it is unset or blank. */
export function variable(name: string): string | undefined {
  return Deno.env.get(name)?.trim() || undefined;
}

export function pathVariable(name: string): string | undefined {
  return PATH.optional().parse(variable(name));
}

export function portVariable(name: string): number | undefined {
  const text = variable(name);
  const { data, error } = PORT.optional().safeParse(text && Number(text));
  if (!error) return data;
  throw new TagalongError("bad_arguments", `${name} must be a port number, not ${quote(text)}.`);
}
