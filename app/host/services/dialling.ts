import { z } from "zod";
import { DialledGames } from "../../games/dialled.ts";
import { type RunningService, service } from "../service.ts";

export default service({
  // Each entry is checked by its link, once that is loaded.
  config: { games: z.record(z.string(), z.record(z.string(), z.unknown())).default({}) },
  start({ bridge: { core }, config }): RunningService {
    const launcher = new DialledGames(core.games, core.store);
    launcher.configure(config());
    let lastReplies: Promise<unknown> | undefined;
    return {
      offers: { launcher },
      configure: () => launcher.configure(config()),
      problems: () => ({ games: launcher.problems }),
      close: () => void (lastReplies = Promise.resolve(launcher.close())),
      finished: () => lastReplies,
    };
  },
});
