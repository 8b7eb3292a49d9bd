import { bindAll } from "../../../commands/bind.ts";
import { NO_RIGHTS } from "../../../core/access/caller.ts";
import { within } from "../../../lib/async.ts";
import { TagalongError } from "../../../lib/errors.ts";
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
        if (minds || config().mind && !core.holds.dormant) await (await load()).update(cursor);
      } catch (error) {
        if (!closed) throw error;
      }
      followed.resolve();
    }

    async function saveSettings(entry: object | undefined): Promise<void> {
      const { editConfig } = await import("../../home/edit_config.ts");
      followed = Promise.withResolvers();
      if (editConfig(home, ["mind"], entry)) await within(5000, followed.promise);
      if (JSON.stringify(entry) === JSON.stringify(config().mind)) return;
      const cause = bridge.problems().config.join(" ");
      throw new TagalongError("bad_file", `It is saved, but not in force yet. ${cause}`);
    }

    core.commands.replace("mind", bindAll(bridge, { mind: mindCommands(load, saveSettings) }));
    core.holds.changed.add(follow);
    follow();
    return {
      offers: {
        mind: {
          get isSetUp(): boolean {
            return config().mind !== undefined;
          },
        },
      },
      configure: follow,
      watches: [{ name: PERSONA_NAME, changed: () => minds?.persona.reload() }],
      problems: () => ({ mind: config().mind ? minds?.problems ?? [] : [] }),
      close(): void {
        closed = true;
        minds?.close();
      },
    };
  },
});
