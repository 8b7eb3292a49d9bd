import { GRANTS } from "../../plugins/grants.ts";
import { Plugins } from "../../plugins/mod.ts";
import { type RunningService, service } from "../service.ts";

export default service({
  config: { plugins: GRANTS },
  start({ bridge, home, config }): RunningService {
    const scripts = new Plugins(bridge.core, home, config);
    return {
      offers: { scripts },
      configure: () => scripts.reload(),
      watches: [{ name: /^commands$/i, changed: () => scripts.reload() }],
      problems: () => ({ plugins: scripts.problems }),
      close: () => scripts.close(),
    };
  },
});
