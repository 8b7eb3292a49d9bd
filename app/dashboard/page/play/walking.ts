/** The keys that move the player in the demo game. */
import { call } from "../connection.ts";
import { model } from "../model.ts";

const STEP_MS = 130;

/** By position, so that W, A, S and D sit together on any layout. */
const KEYS: Record<string, string> = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  KeyA: "left",
  KeyD: "right",
  KeyW: "up",
  KeyS: "down",
};

export function listenForWalking(): void {
  let held: { code: string; timer: ReturnType<typeof setInterval> } | undefined;
  function release(): void {
    clearInterval(held?.timer);
    held = undefined;
  }
  addEventListener("keydown", (event) => {
    const { code, repeat, ctrlKey, altKey, metaKey, target } = event;
    // In an empty box the arrows have nothing to move.
    const isSpare = code.startsWith("Arrow") &&
      (target as Element).matches("input:placeholder-shown");
    const isElsewhere = !isSpare &&
      (target as Element).closest("input, select, textarea, [role=log], pre");
    if (!KEYS[code] || ctrlKey || altKey || metaKey || isElsewhere) return;
    if (model.tab !== "play" || !model.look?.shown?.isDemo) return;
    event.preventDefault();
    if (repeat) return;
    release();
    // The system's own key repeat starts late, and differs from one machine to the next.
    const step = (): unknown => call("dashboard.walk", { direction: KEYS[code] });
    held = { code, timer: setInterval(step, STEP_MS) };
    step();
  });
  addEventListener("keyup", ({ code }) => code === held?.code && release());
  addEventListener("blur", release);
}
