import { parseArgs } from "node:util";
import { didYouMean, quote, TagalongError } from "../../lib/errors.ts";
import { placeFromEnvironment } from "../home/place.ts";
import { CLIENTS } from "../setup/clients.ts";
import { type Change, planSetup } from "../setup/plan.ts";

const FLAG = { type: "boolean" } as const;

export default function setup(args: string[]): number {
  const options = { remove: FLAG, yes: FLAG, "dry-run": FLAG };
  const { values, positionals: ids } = parseArgs({ args, options, allowPositionals: true });
  ids.forEach(checkId);
  const plan = planSetup(placeFromEnvironment(), values)
    .filter(({ client }) => !ids.length || ids.includes(client.id));
  if (!plan.length) {
    const titles = CLIENTS.filter(({ id }) => !ids.length || ids.includes(id)).map((it) =>
      it.title
    );
    console.error(
      `Found none of: ${titles.join(", ")}. Install one and open it once, then run setup.`,
    );
    return values.remove ? 0 : 1;
  }
  for (const change of plan) console.log(describe(change));
  const changes = plan.filter(({ action }) => action !== "none" && action !== "skip");
  let failed = plan.some(({ action }) => action === "skip");
  const agreed = (): boolean =>
    values.yes || !Deno.stdin.isTerminal() || confirm("Make these changes?");
  if (changes.length && !values["dry-run"] && agreed()) {
    for (const change of changes) failed = !make(change) || failed;
  }
  return failed ? 1 : 0;
}

function checkId(id: string): void {
  const known = CLIENTS.map((client) => client.id);
  if (known.includes(id)) return;
  const hint = didYouMean(id, known) || ` Known: ${known.join(", ")}.`;
  throw new TagalongError("bad_arguments", `No client is named ${quote(id)}.${hint}`);
}

function describe({ client, path, action, entry, problem }: Change): string {
  if (action === "none") return `${client.title}: nothing to change in ${path}`;
  if (action === "skip") return `${client.title}: left ${path} alone: ${problem}.`;
  const shown = `"tagalong": ${JSON.stringify(entry)}`;
  return `${client.title}: ${action} this entry in ${path}\n    ${shown}`;
}

function make({ client, apply }: Change): boolean {
  try {
    const backup = apply();
    console.log(`${client.title}: done. Quit and reopen it.${backup ? ` Backup: ${backup}` : ""}`);
    return true;
  } catch (error) {
    console.error(`${client.title}: not changed. ${TagalongError.from(error).message}`);
    return false;
  }
}
