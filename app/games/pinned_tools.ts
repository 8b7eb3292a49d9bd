import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { type Command, toTitle } from "../../core/calls/command.ts";
import { order } from "../../core/calls/context.ts";
import type { Core } from "../../core/core.ts";
import { clip, didYouMean, quote } from "../../lib/errors.ts";
import type { Game } from "../../core/games/game.ts";
import { type Fields, isFields } from "../../lib/json.ts";
import type { Action } from "../../core/games/action.ts";
import { StoredFile } from "../../lib/stored_file.ts";
import { strictSchema } from "../../lib/strict_schema.ts";
import { schemaReader } from "../../lib/validate.ts";
import { GAME_COMMANDS } from "../../games/commands.ts";
import { actionNames } from "../../links/action_names.ts";

const BY_GAME = z.record(z.string(), z.array(z.string())).default({});

/** The `tools` key of config.jsonc: actions to pin, and groups or actions to drop. */
export const TOOLS = z.object({ pin: BY_GAME, drop: BY_GAME }).prefault({});

const MAX_DESCRIPTION = 500;

const PIN = z.object({
  game: z.string(),
  /** As the player wrote it, which may be the mod's own spelling. */
  name: z.string(),
  /** As its game last described it. */
  action: z.custom<Action>(isFields).optional(),
});

const STORED = z.object({ pins: z.array(PIN).default([]) });

type Pin = z.output<typeof PIN>;

/** Applies the `tools` setting. Clients cache the list, so a pin is listed with no game running. */
export class PinnedTools {
  #core: Core;
  #pins: Pin[] = [];
  #drop = new Map<string, string[]>();
  #file: StoredFile<z.output<typeof STORED>>;

  constructor(core: Core) {
    this.#core = core;
    this.#file = new StoredFile(core.store, "pinned", { shape: STORED, isCache: true });
    core.games.changed.add((game) => this.#learn(game));
  }

  get problems(): string[] {
    const pinned = Map.groupBy(this.#pins, ({ game }) => game);
    const mistakes = this.#core.games.all.flatMap(({ name: game, actions }) => {
      const names = actions.flatMap(({ name, alias }) => alias ? [name, alias] : name);
      const groups = new Set(actions.flatMap(({ group }) => group ?? []));
      return [
        ...unknown(pinned.get(game)?.map(({ name }) => name), names, `tools.pin: ${game}`),
        ...unknown(this.#drop.get(game), [...groups, ...names], `tools.drop: ${game}`),
      ];
    });
    return [this.#file.problem ?? [], mistakes].flat();
  }

  /** Whether `list_commands` leaves an action out. */
  drops(game: string, { name, alias, group }: Action): boolean {
    return this.#drop.get(game)?.some((it) => [name, alias, group].includes(it)) ?? false;
  }

  configure({ pin, drop }: z.output<typeof TOOLS>): void {
    this.#drop = new Map(Object.entries(drop));
    const wanted = Object.entries(pin)
      .flatMap(([game, names]) => [...new Set(names)].map((name) => ({ game, name })));
    if (isDeepStrictEqual(wanted, this.#pins.map(({ game, name }) => ({ game, name })))) return;
    const known = this.#file.value.pins;
    this.#pins = wanted.map((pin) =>
      known.find(({ game, name }) => game === pin.game && name === pin.name) ?? pin
    );
    this.#publish();
    for (const game of this.#core.games.all) this.#learn(game);
  }

  close(): void {
    this.#file.close();
  }

  /** Runs at every reading of state, so it is quick while nothing has changed. */
  #learn(game: Game): void {
    let news = false;
    for (const pin of this.#pins) {
      const action = pin.game === game.name ? game.findAction(pin.name) : undefined;
      if (!action || action === pin.action) continue;
      news ||= JSON.stringify(action) !== JSON.stringify(pin.action);
      pin.action = action;
    }
    if (!news) return;
    this.#publish();
    this.#file.keep({ pins: this.#pins });
  }

  /** A known game's command that stands in for the action of that name while no game runs. */
  #standIn(name: string): Command | undefined {
    const definition = Object.values(GAME_COMMANDS).find((it) => Object.hasOwn(it, name))?.[name];
    if (!definition || definition.requires) return undefined;
    const command: Command & { standIn?: Command } | undefined = this.#core.commands.get(name);
    return command?.standIn ?? command;
  }

  /** A pin whose name is taken, by a command or an earlier pin, gets its game's in front. */
  #publish(): void {
    const { commands } = this.#core;
    const taken = new Set(commands.all.filter((it) => !("pin" in it)).map(({ name }) => name));
    const distinct = new Map(this.#pins.map((pin) => [`${pin.game} ${actionName(pin)}`, pin]));
    commands.replace(
      "pinned",
      [...distinct.values()].map((pin) => {
        const own = actionName(pin);
        const standIn = this.#standIn(own);
        if (standIn) return toPinnedStandIn(standIn, pin);
        const wish = taken.has(own) ? `${pin.game}_${own}` : own;
        const name = actionNames([wish], taken).get(wish)!;
        taken.add(name);
        return toPinnedCommand(this.#core, name, pin);
      }),
    );
  }
}

function actionName({ name, action }: Pin): string {
  return action?.name ?? actionNames([name]).get(name)!;
}

function toPinnedStandIn(standIn: Command, pin: Pin): Command & { pin: Pin; standIn: Command } {
  const run: Command["run"] = (args, context, call) =>
    standIn.run(args, context, { ...call, game: call.game ?? call.caller.game ?? pin.game });
  return { ...standIn, pin, standIn, listed: true, run };
}

function toPinnedCommand(core: Core, name: string, pin: Pin): Command & { pin: Pin } {
  const { description, schema, readOnly = false } = pin.action ?? {
    description: `An action of ${pin.game}. Once that is connected, list_commands describes it.`,
    schema: { type: "object" },
  };
  return {
    pin,
    name,
    title: toTitle(name),
    description: clip(description, MAX_DESCRIPTION),
    input: { schema: strictSchema(schema), read: schemaReader<Fields>(schema).read },
    readOnly,
    listed: true,
    needs: readOnly ? undefined : "act",
    run(args, _, call): Promise<unknown> {
      // A pin hides the action of the same name in other games from those who ask for one of them.
      const asked = call.game ?? (call.caller.kind === "rule" ? call.caller.game : undefined);
      const game = name === actionName(pin) ? asked ?? pin.game : pin.game;
      return order(core, { ...call, game }, pin.name, args);
    },
  };
}

function unknown(names: string[] | undefined, known: string[], where: string): string[] {
  return (names ?? []).filter((name) => !known.includes(name))
    .map((name) => `${where} has no ${quote(name)}.${didYouMean(name, known)}`);
}
