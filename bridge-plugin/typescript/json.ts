/** JSON in which a 64-bit id keeps every digit. NaN and infinity are written as null. */
import { z } from "zod";

/** The language has this, though its type declarations lack it. */
const { rawJSON } = JSON as unknown as { rawJSON(text: string): object };

/** A parameter that is a whole number of any size, which `run` gets as a bigint. */
export const int64: z.ZodType<bigint> = z.unknown().meta({ type: "integer" })
  .transform((value) => BigInt(String(value)));

export function writeJson(value: unknown): string {
  return JSON.stringify(value, (_, it) => typeof it === "bigint" ? rawJSON(`${it}`) : it);
}

/** A whole number whose digits a JavaScript number would change becomes a bigint. */
export function readJson(text: string): Record<string, unknown> {
  return JSON.parse(text, (_, value, { source = "" } = {}) => {
    return /^-?\d{16,}$/.test(source) && source !== `${value}` ? BigInt(source) : value;
  });
}
