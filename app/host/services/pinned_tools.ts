import { PinnedTools, TOOLS } from "../../games/pinned_tools.ts";
import { type RunningService, service } from "../service.ts";

export default service({
  config: { tools: TOOLS },
  start({ bridge, config }): RunningService {
    const tools = new PinnedTools(bridge.core);
    tools.configure(config().tools);
    return {
      offers: { tools },
      configure: () => tools.configure(config().tools),
      problems: () => ({ config: tools.problems }),
      close: () => tools.close(),
    };
  },
});
