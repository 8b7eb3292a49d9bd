import { z } from "tagalong";
import { clip, didYouMean, quote } from "../../lib/errors.ts";
import { actionBar, commandBar } from "../../core/access/permit.ts";
import type { Schema } from "../../lib/schema.ts";
import { strictSchema } from "../../lib/strict_schema.ts";
import { bridgeCommand } from "../bridge.ts";
import { type Entry, search } from "./search.ts";

const DESCRIBED = 30;

export default bridgeCommand({
  description: "Find commands and game actions beyond these tools, to run with run_command. " +
    "Words search them; an exact name gives its schema.",
  input: { query: z.string().max(200).optional() },
  readOnly: true,
  needs: "nothing",
  scriptable: true,
  filtersFog: true,
  async run({ query = "" }, { bridge: { core, tools, launcher }, caller, scope }) {
    const absent = (await launcher.absent()).filter((name) => caller.seesGame(name))
      .map((name) => `\n${name} is not connected yet, so its actions are missing. status says why.`)
      .join("");
    const chosen = core.games.peek(caller, scope.game);
    const commands = core.commands.offeredIn(chosen).filter((it) => !commandBar(caller, it))
      // The game's own entry has all the parameters that such a command takes here.
      .filter((it) => !it.passesOn || !chosen?.findAction(it.name))
      .map(({ name, description, input }) => ({
        name,
        description,
        schema: input.schema,
        group: "commands",
      }));
    const actions = core.games.visibleTo(caller).flatMap((game) =>
      game.actions.filter((it) => !actionBar(caller, it) && !tools.drops(game.name, it)).map((
        action,
      ) => ({
        ...action,
        group: `${game.name} ${action.group ?? "actions"}`,
        game: game === chosen ? undefined : game.name,
      }))
    );
    const entries: Entry[] = [...commands, ...actions];
    const exact = entries.filter(({ name, alias }) => [name, alias].includes(query.trim()));
    if (exact.length) return exact;
    if (!query.trim()) return overview(entries) + absent;
    const found = search(entries, query);
    if (!found.length) {
      return `Nothing matches ${quote(query)}.${
        didYouMean(query, entries.map(({ name }) => name))
      }${absent}`;
    }
    const more = found.length > DESCRIBED ? [`… ${found.length - DESCRIBED} more`] : [];
    return [...found.slice(0, DESCRIBED).map(describe), ...more].join("\n") + absent;
  },
});

/** Every group, with as many names as there is room for. */
function overview(entries: Entry[]): string {
  const groups = [...Map.groupBy(entries, ({ group }) => group)];
  const lines = groups.map(([group, members]) => {
    const names = members.map(({ name }) => name).join(" ");
    return `${group} (${members.length}): ${clip(names, Math.max(80, 6000 / groups.length))}`;
  });
  return [...lines, "Give a query for descriptions, or an exact name for its schema."].join("\n");
}

function describe({ name, description, schema, game }: Entry): string {
  const where = game === undefined ? "" : ` [game: ${game}]`;
  return `${name}(${parameters(strictSchema(schema))})${where} ${quote(description, 140)}`;
}

function parameters({ properties = {}, required = [] }: Schema): string {
  return Object.keys(properties).map((key) => required.includes(key) ? key : `${key}?`).join(", ");
}
