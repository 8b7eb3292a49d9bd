import type { Path, Problem } from "../lib/convert.ts";
import { TagalongError } from "../lib/errors.ts";
import { describeProblem, type Reader } from "../lib/validate.ts";
import { LanguageError } from "./language/parse.ts";

export type { Path };

/** Something wrong in a rule, and where. A file turns the path into a line and a column. */
export class RuleError extends TagalongError {
  constructor(readonly problem: Problem) {
    super("bad_arguments", describeProblem(problem));
  }
}

export function ruleError(message: string, ...path: Path): RuleError {
  return new RuleError({ path, message });
}

/** Does some work on one part of a rule, and adds that part's path to any error. */
export function at<T>(path: Path, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof LanguageError) throw ruleError(error.message, ...path);
    if (error instanceof RuleError) {
      throw ruleError(error.problem.message, ...path, ...error.problem.path);
    }
    throw error;
  }
}

/** The error that some work throws, if any. */
export function errorOf(work: () => void): RuleError | undefined {
  try {
    work();
  } catch (error) {
    if (error instanceof RuleError) return error;
    throw error;
  }
}

export function readOrThrow<T>(reader: Reader<T>, input: unknown): T {
  const { value, problems } = reader.read(input);
  if (problems.length) throw new RuleError(problems[0]);
  return value;
}
