// deno task faults [--seed 1] [--orders 100000]: the long form of faults_test.ts, on the bundle.
import { parseArgs } from "node:util";
import { runTrial } from "./rig/trial.ts";

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    orders: { type: "string", default: "100000" },
  },
});
const [seed, orders] = [values.seed, values.orders].map(Number);
console.log(await runTrial({ seed, orders, pauseMs: 4000, mischief: 0.005, bundled: true }));
