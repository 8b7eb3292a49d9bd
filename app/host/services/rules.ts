import { join } from "node:path";
import { Rules } from "../../../contingency/mod.ts";
import { KNOWN_GAMES } from "../../../games/mod.ts";
import { writeAtomically } from "../../../lib/files.ts";
import { type RunningService, service } from "../service.ts";

export default service({
  start({ bridge, home, roster }): RunningService {
    const rules = new Rules(bridge.core, {
      folder: join(home, "rules"),
      save: writeAtomically,
      rightsOf: (agent) => roster.rightsOf(agent),
      starterFor: (game) => KNOWN_GAMES.find(({ name }) => name === game)?.starterRules?.(),
    });
    return {
      offers: { rules },
      // Its setter's rights are a rule's too.
      configure: () => rules.reload(),
      watches: [{ name: /^rules$/i, changed: () => rules.reload() }],
      problems: () => ({ rules: rules.problems }),
      close: () => rules.close(),
    };
  },
});
