/** What the dashboard uses to set up and watch the mind. No agent, rule or script can run these. */
import { z } from "zod";
import { type BridgeCommand, bridgeCommand } from "../commands/bridge.ts";
import { NOTE_TEXT } from "../commands/memory/notebook.ts";
import { notebookInUse } from "../commands/memory/notebook_in_use.ts";
import { TagalongError } from "../lib/errors.ts";
import { readArguments, zodReader } from "../lib/validate.ts";
import type { MindSwitch } from "./mod.ts";
import { LIMITS, MODEL, SERVER, SETTINGS, type Settings } from "./settings.ts";
import type { Line } from "./wire.ts";

export function mindCommands(
  load: () => Promise<MindSwitch>,
  saveSetting: (path: string[], value: unknown) => Promise<void>,
): Record<string, BridgeCommand> {
  const checked = (entry: object): Settings =>
    readArguments(zodReader(SETTINGS), "the mind", entry);
  async function turn(isOn: boolean): Promise<void> {
    if ((await load()).status.settings) await saveSetting(["mind", "enabled"], isOn);
    else if (isOn) throw new TagalongError("bad_arguments", "Choose a model first.");
  }
  const commands: Record<string, BridgeCommand> = {
    "mind.status": bridgeCommand({
      description: "What the mind is doing, and what it has used today.",
      readOnly: true,
      run: async () => (await load()).status,
    }),
    "mind.providers": bridgeCommand({
      description: "The providers of models, and which of them have a key.",
      readOnly: true,
      run: async () => (await load()).providers,
    }),
    "mind.find_servers": bridgeCommand({
      description: "Look for model servers on this computer.",
      run: async () => (await import("./models/listing.ts")).findLocalServers(),
    }),
    "mind.sign_in": bridgeCommand({
      description: "Begin OpenRouter's sign-in, and give the page to open.",
      input: { url: SERVER.url },
      run: async ({ url }) => ({
        url: await (await load()).signIn({ provider: "openrouter", url }),
      }),
    }),
    "mind.await_sign_in": bridgeCommand({
      description: "Wait until the sign-in has stored a key.",
      readOnly: true,
      async run(): Promise<void> {
        const { signedIn } = await load();
        if (!signedIn) throw new TagalongError("bad_arguments", "No sign-in has been begun.");
        await signedIn;
      },
    }),
    "mind.set_key": bridgeCommand({
      description: "Store a key for one address. An empty key deletes it.",
      input: { ...SERVER, key: z.string() },
      run: async ({ key, ...server }) => (await load()).keys.set(server, key),
    }),
    "mind.list_models": bridgeCommand({
      description: "The models that a server has.",
      input: SERVER,
      async run(server): Promise<string[]> {
        const { listModels } = await import("./models/listing.ts");
        return await listModels({ ...server, key: (await load()).keys.get(server) });
      },
    }),
    "mind.test": bridgeCommand({
      description: "Call a model once, to see that it answers and can use tools.",
      input: { ...SERVER, model: MODEL },
      run: async (entry, { signal }) => (await load()).test(checked(entry), signal),
    }),
    "mind.save": bridgeCommand({
      description: "Choose the mind's model and limits, in config.jsonc. That turns it on.",
      input: {
        ...SERVER,
        model: MODEL,
        ...z.object({ ...LIMITS, enabled: z.boolean() }).partial().shape,
      },
      async run(given): Promise<void> {
        // The limits stay, but an address belongs to the provider that it was given for.
        const { url: _, enabled: __, ...before } = (await load()).status.settings ??
          {} as Partial<Settings>;
        await saveSetting(["mind"], checked({ ...before, ...given }));
      },
    }),
    "mind.turn_off": bridgeCommand({
      description: "Turn the mind off. Its settings, keys and memory stay.",
      run: () => turn(false),
    }),
    "mind.turn_on": bridgeCommand({
      description: "Turn the mind on again, with the settings that it had.",
      run: () => turn(true),
    }),
    "mind.conversation": bridgeCommand({
      description: "What was said and done lately, oldest first.",
      input: { game: z.string().optional() },
      readOnly: true,
      async run({ game }, { bridge: { core }, caller, scope }): Promise<Line[]> {
        const { mind } = await load();
        const companion = mind?.companionIn(core.games.peek(caller, game ?? scope.game));
        return (companion?.conversation.lines ?? []).map(({ unanswered: _, ...line }) => line);
      },
    }),
    "mind.persona": bridgeCommand({
      description: "The companion's character.",
      readOnly: true,
      run: async () => (await load()).persona.shown,
    }),
    "mind.save_persona": bridgeCommand({
      description: "Save persona.md. An empty text brings back the default.",
      input: { text: z.string() },
      run: async ({ text }) => (await load()).persona.save(text),
    }),
    "memory.list": bridgeCommand({
      description: "All that is remembered of the world in use.",
      readOnly: true,
      async run(_, context): Promise<object> {
        const { notes, places, history } = (await notebookInUse(context)).file.value;
        return { notes, places, history };
      },
    }),
    "memory.edit": bridgeCommand({
      description: "Change the text of a note.",
      input: { id: z.int(), text: NOTE_TEXT },
      run: async ({ id, text }, context) =>
        (await notebookInUse(context)).edit(context.caller, id, text),
    }),
  };
  for (const command of Object.values(commands)) {
    Object.assign(command, { listed: false, needs: "player" });
  }
  return commands;
}
