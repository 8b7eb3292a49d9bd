import { startBridge } from "./bridge.ts";
import { until } from "./time.ts";

/** A bridge whose config.jsonc has these `games` and `config`, once all of them have connected. */
export async function dial(games, { config, files, ...options } = {}) {
  const all = { "config.jsonc": { games, ...config }, ...files };
  const bridge = startBridge({ files: all, ...options });
  for (const name of Object.keys(games)) await bridge.game(name);
  return bridge;
}

/** Resolves with the first of the problems in `status` that matches. */
export function problem(bridge, pattern) {
  return until(async () => {
    const { problems = [] } = await bridge.value("status");
    return Object.values(problems).flat().find((line) => pattern.test(line));
  }, { what: `a problem like ${pattern}` });
}

/** A behaviour for a stand-in that does not answer until `release` is called. */
export function heldCall() {
  const [started, released] = [Promise.withResolvers(), Promise.withResolvers()];
  return {
    started: started.promise,
    release: (result = { success: true }) => released.resolve(result),
    run() {
      started.resolve();
      return released.promise;
    },
  };
}
