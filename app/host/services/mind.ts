import { bindAll } from "../../../commands/bind.ts";
import { NO_RIGHTS } from "../../../core/access/caller.ts";
import { within } from "../../../lib/async.ts";
import { TagalongError } from "../../../lib/errors.ts";
import { readPath } from "../../../lib/json.ts";
import { mindCommands } from "../../../mind/commands.ts";
import type { MindSwitch } from "../../../mind/mod.ts";
import { MIND, PERSONA_NAME, SETTINGS } from "../../../mind/settings.ts";
import { type RunningService, service } from "../service.ts";

export default service({
  config: { mind: SETTINGS.optional() },
  start({ bridge, home, roster, config }): RunningService {
    const { core, agents, memory, rules } = bridge;
    let minds: MindSwitch | undefined;
    let closed = false;
    let followed = Promise.withResolvers<void>();
    const isOn = (): boolean => !!config().mind && config().mind!.enabled !== false;

    /** Nothing of the mind is loaded until the config or the player asks for it. */
    async function load(): Promise<MindSwitch> {
      const { MindSwitch } = await import("../../../mind/mod.ts");
      if (closed) throw new TagalongError("cancelled", "Tagalong is closing.");
      const rights = (): typeof NO_RIGHTS => roster.rightsOf(MIND) ?? NO_RIGHTS;
      return minds ??= new MindSwitch({
        core,
        agents,
        memory,
        rules,
        home,
        rights,
        settings: () => config().mind,
      });
    }

    async function follow(): Promise<void> {
      const cursor = core.games.events.latest;
      try {
        if (minds || isOn() && !core.holds.dormant) await (await load()).update(cursor);
      } catch (error) {
        if (!closed) throw error;
      }
      followed.resolve();
    }

    async function saveSetting(path: string[], value: unknown): Promise<void> {
      const { editConfig } = await import("../../home/edit_config.ts");
      followed = Promise.withResolvers();
      if (editConfig(home, path, value)) await within(5000, followed.promise);
      if (JSON.stringify(value) === JSON.stringify(readPath(config(), path))) return;
      const cause = bridge.problems().config.join(" ");
      throw new TagalongError("bad_file", `It is saved, but not in force yet. ${cause}`);
    }

    core.commands.replace("mind", bindAll(bridge, { mind: mindCommands(load, saveSetting) }));
    core.holds.changed.add(follow);
    follow();
    return {
      offers: {
        mind: {
          get isSetUp(): boolean {
            return isOn();
          },
        },
      },
      configure: follow,
      watches: [{ name: PERSONA_NAME, changed: () => minds?.persona.reload() }],
      problems: () => ({ mind: isOn() ? minds?.problems ?? [] : [] }),
      close(): void {
        closed = true;
        minds?.close();
      },
    };
  },
});
