import { describeProblem } from "../../lib/validate.ts";
import type { Examiner } from "./examiner.ts";
import { fault, note, type Remark } from "./remark.ts";
import { schemaProblems } from "./schemas.ts";

export function* checkActions({ actions }: Examiner): Generator<Remark> {
  const seen = new Set<string>();
  for (const { name, description, schema, readOnly, standing } of actions) {
    if (seen.has(name)) yield fault(`${name} is declared twice.`);
    seen.add(name);
    if (!description.trim()) yield note(`${name} has no description, so a model must guess.`);
    if (readOnly && standing) yield fault(`${name} cannot be both read_only and standing.`);
    for (const problem of schemaProblems(schema)) {
      yield fault(`The schema of ${name}: ${describeProblem(problem)}`);
    }
  }
}
