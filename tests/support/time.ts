import FakeTimers from "@sinonjs/fake-timers";

const realTimeout = setTimeout;
const realNow = performance.now.bind(performance);

/** Under Wine on a busy computer, a process can take ten seconds to start. */
const PATIENCE = Deno.build.os === "windows" ? 120 : 20;

/** Fakes timers and clocks until disposed. Sockets go on working; move time with `tickAsync`. */
export function fakeClock() {
  const clock = FakeTimers.install({
    now: Date.now(),
    shouldClearNativeTimers: true,
    toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date", "performance"],
  });
  return Object.assign(clock, { [Symbol.dispose]: () => clock.uninstall() });
}

/** Resolves with the first truthy value of `check`, for things that happen over real sockets. */
export async function until(check, { seconds = PATIENCE, what = String(check) } = {}) {
  const deadline = realNow() + seconds * 1000;
  while (true) {
    const value = await check();
    if (value) return value;
    if (realNow() > deadline) throw new Error(`Gave up waiting for ${what}`);
    await new Promise((resolve) => realTimeout(resolve, 2));
  }
}
