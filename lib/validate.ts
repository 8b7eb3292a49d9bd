import { Validator } from "@cfworker/json-schema";
import { unescape } from "node:querystring";
import { z } from "zod";
import { convert, type Problem } from "./convert.ts";
import { quote, TagalongError } from "./errors.ts";
import { isFields, nestsDeeperThan } from "./json.ts";
import { LIMITS } from "./limits.ts";
import { type Schema, toSchema } from "./schema.ts";

/** Converts and validates values of one shape, be it ours (zod) or a mod's (JSON Schema). */
export interface Reader<T> {
  readonly schema: Schema;
  /** The value is meaningful only when there are no problems. */
  read(input: unknown): { value: T; problems: Problem[] };
}

export function zodReader<T>(type: z.ZodType<T>): Reader<T> {
  let schema: Schema | undefined;
  return reader(() => schema ??= toSchema(type), (converted) => {
    const { data, error } = type.safeParse(converted, { error: inPlainWords });
    return { value: data as T, problems: error?.issues ?? [] };
  });
}

const TYPE_WORDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object, in { }",
  record: "an object, in { }",
};

/** The commonest mistakes, in words for players. Zod's own words serve for the rest. */
function inPlainWords(issue: z.core.$ZodRawIssue): string | undefined {
  const { code, input } = issue;
  if (input === undefined) return "is missing.";
  if (code === "invalid_type") {
    return `must be ${TYPE_WORDS[issue.expected] ?? issue.expected}, not ${quote(input)}.`;
  }
  if (code === "invalid_value") {
    return `must be ${issue.values.map((it) => quote(it)).join(" or ")}.`;
  }
  if (code !== "too_small" && code !== "too_big") return;
  const unit = { string: " characters", array: " items" }[issue.origin as string] ?? "";
  if (unit && issue.minimum === 1) return "must not be empty.";
  const bound = code === "too_small"
    ? `${issue.inclusive ? "at least" : "more than"} ${issue.minimum}`
    : `${issue.inclusive ? "at most" : "less than"} ${issue.maximum}`;
  return `must ${unit ? "have" : "be"} ${bound}${unit}.`;
}

/** A faulty schema lets through nothing that reaches its fault, and is named as the cause. */
export function schemaReader<T>(schema: Schema): Reader<T> {
  let validator: Validator | undefined;
  const { read } = reader(() => schema, (converted) => {
    // The validator annotates the schema that it is given.
    validator ??= new Validator(structuredClone(schema) as object, "7", false);
    // Through JSON, so that it judges what the mod will get, long whole numbers included.
    const { errors } = validator.validate(JSON.parse(JSON.stringify(converted ?? null)));
    const causes = errors.filter(({ keyword }) => !SUMMARIES.has(keyword));
    const problems = (causes.length ? causes : errors).map(({ instanceLocation, error }) => ({
      path: unescape(instanceLocation).split("/").slice(1),
      message: error.replace(
        /^Instance does not have required property (".*")\.$/,
        "$1 is missing.",
      )
        .replace(/^Instance type "\w+" is invalid. Expected/, "must be of type").replace(
          /^Instance /,
          "it ",
        ),
    }));
    return { value: converted as T, problems };
  });
  return {
    schema,
    read(input): ReturnType<typeof read> {
      try {
        return read(input);
      } catch (thrown) {
        const cause = quote(TagalongError.from(thrown).message);
        const message = `its schema is faulty, which its author must mend: ${cause}.`;
        return { value: input as T, problems: [{ path: [], message }] };
      }
    },
  };
}

/** Keywords whose errors only say that something below them is wrong. */
const SUMMARIES = new Set([
  "properties",
  "items",
  "additionalProperties",
  "$ref",
  "allOf",
  "false",
]);

function reader<T>(schema: () => Schema, check: Reader<T>["read"]): Reader<T> {
  return {
    get schema(): Schema {
      return schema();
    },
    read(input): ReturnType<Reader<T>["read"]> {
      const problems: Problem[] = [];
      if (nestsDeeperThan(input, LIMITS.nesting)) {
        problems.push({ path: [], message: `nested more than ${LIMITS.nesting} deep.` });
      } else if (!isFields(input) || Object.keys(input).length) {
        // An empty object needs no schema, which takes time to make.
        input = convert(schema(), input, problems);
      }
      return problems.length ? { value: input as T, problems } : check(input);
    },
  };
}

export function describeProblem({ path, message }: Problem): string {
  return path.length ? `${z.core.toDotPath(path)}: ${message}` : message;
}

/** The arguments of a command or an action, or an error that lists what is wrong with them. */
export function readArguments<T>(reader: Reader<T>, name: string, input: unknown): T {
  const { value, problems } = reader.read(input ?? {});
  if (!problems.length) return value;
  const list = problems.slice(0, 5).map(describeProblem).join("; ").replaceAll(".; ", "; ");
  throw new TagalongError("bad_arguments", `Bad arguments for ${name}: ${list}`);
}
