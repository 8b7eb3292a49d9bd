import type { Path, Problem } from "../lib/convert.ts";
import { TagalongError } from "../lib/errors.ts";
import { describeProblem, type Reader } from "../lib/validate.ts";
import { LanguageError } from "./language/parse.ts";

export type { Path };

/** Something wrong in a rule, and where. A file turns the path into a line and a column. */
export class Fault extends TagalongError {
  constructor(readonly problem: Problem) {
    super("bad_arguments", describeProblem(problem));
  }
}

export function fault(message: string, ...path: Path): Fault {
  return new Fault({ path, message });
}

/** Does some work on one part of a rule, and adds that part's path to any fault. */
export function at<T>(path: Path, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof LanguageError) throw fault(error.message, ...path);
    if (error instanceof Fault) throw fault(error.problem.message, ...path, ...error.problem.path);
    throw error;
  }
}

/** The fault that some work throws, if any. */
export function faultOf(work: () => void): Fault | undefined {
  try {
    work();
  } catch (error) {
    if (error instanceof Fault) return error;
    throw error;
  }
}

export function readOrFault<T>(reader: Reader<T>, input: unknown): T {
  const { value, problems } = reader.read(input);
  if (problems.length) throw new Fault(problems[0]);
  return value;
}
