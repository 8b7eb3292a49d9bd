import { delay } from "../../../lib/async.ts";
import { startBridge } from "../../support/bridge.ts";
import { dotnetBuild, hasMono, startMono } from "../../support/dotnet.ts";
import { compare, report } from "../measure.ts";

/** The C# library under Mono: an order from dispatch to its result, and what a frame pays. */
export default async function () {
  if (!hasMono()) return console.log("Skipped: it needs Mono and the .NET SDK.");
  await dotnetBuild();

  await inArena(1, async ({ value }) => {
    const text = "x".repeat(100_000);
    const { small, large } = await compare(500, {
      small: (number) => value("tally", { number }),
      large: () => value("echo", { text }),
    });
    report("Order round trip, 1 ms frames, median", small.median);
    report("Order round trip, 1 ms frames, p99", small.p99);
    report("The same with 100 KB each way, median", large.median);
  });

  await inArena(16, async ({ value }) => {
    const { order } = await compare(100, { order: (number) => value("tally", { number }) });
    report("Order round trip, 16 ms frames, median", order.median, { target: "one frame" });
    for (const count of [0, 100, 1000]) {
      await value("crowd", { count });
      const before = await value("notes");
      await delay(3000);
      const after = await value("notes");
      const cost = (after.pump_ms - before.pump_ms) / (after.frame - before.frame);
      report(`Mean cost of a 16 ms frame, ${count} moving entities in the state`, cost);
    }
  });
}

async function inArena(frameMs, measure) {
  await using bridge = startBridge();
  await using _ = startMono(bridge.port, { env: { FRAME_MS: String(frameMs) } });
  await bridge.game("arena");
  await measure(bridge);
}
