export function summarize(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))];
  return { median: at(0.5), p99: at(0.99) };
}

/**
 * Times each of several functions `count` times, in milliseconds, after a tenth as many warm-up
 * runs. They take turns in short bursts, so that a busy moment hits all of them alike.
 */
export async function compare(count, contenders) {
  const times = new Map(Object.keys(contenders).map((name) => [name, []]));
  const burst = Math.ceil(count / 10);
  for (let round = 0; round <= 10; round++) {
    for (const [name, run] of Object.entries(contenders)) {
      for (let i = 0; i < burst; i++) {
        const start = performance.now();
        await run(round * burst + i);
        if (round > 0) times.get(name).push(performance.now() - start);
      }
    }
  }
  return Object.fromEntries([...times].map(([name, list]) => [name, summarize(list)]));
}

/** Prints one row: our figure, beside a baseline from the same run if there is one. */
export function report(measure, ours, { unit = "ms", beside, baseline, target } = {}) {
  const show = (value) => `${Number(value.toPrecision(3))} ${unit}`;
  const compared = baseline === undefined
    ? ["", ""]
    : [`${beside} ${show(baseline)}`, `${(ours / baseline).toFixed(2)}x`];
  console.log(`| ${[measure, show(ours), ...compared, target ?? ""].join(" | ")} |`);
}
