import { startBridge } from "./bridge.ts";
import { addPuppet } from "./puppet.ts";
import { fakeClock } from "./time.ts";

export const STATE = {
  health: 100,
  max_health: 100,
  body: "companion",
  position: { x: 0, y: 0 },
  inventory: [{ item: "bandage", count: 2 }],
  entities: [],
  human: { position: { x: 3, y: 0 }, distance: 3 },
};

export const HEAL = {
  name: "heal",
  condition: "health < 30%",
  action: "use_item",
  parameters: { item: "bandage" },
};

export const saying = (name, condition, more) => ({
  name,
  condition,
  action: "say",
  parameters: { message: name },
  ...more,
});

export const walking = (name, condition, x, more) => ({
  name,
  condition,
  action: "move_to",
  parameters: { x, y: 0 },
  ...more,
});

export const statusOf = async (play, name) => (await play.explain(name)).status;

/** A bridge on a fake clock with a puppet game, and the moves that rule tests make. */
export async function playing({ rules, puppet: description, clock: kept, ...options } = {}) {
  const clock = kept ?? fakeClock();
  const bridge = startBridge(options);
  const puppet = addPuppet(bridge.core, { state: STATE, ...description });
  const settle = () => clock.tickAsync(0);
  if (rules) await bridge.value("set_contingency", { rules });
  await settle();
  return {
    ...bridge,
    ...puppet,
    clock,
    settle,
    async set(patch) {
      puppet.set(patch);
      await settle();
    },
    async emit(type, data) {
      puppet.game.emit(type, data);
      await settle();
    },
    /** Ends the newest order: "finish", "refuse" or "lose". */
    async end(how = "finish", ...args) {
      puppet.sent.at(-1)[how](...args);
      await settle();
    },
    /** Lets time pass, with a reading every second as a mod sends them. */
    async pass(seconds) {
      for (let left = seconds; left > 0; left--) {
        await clock.tickAsync(Math.min(left, 1) * 1000);
        await this.set({});
      }
    },
    explain: async (name) => (await bridge.value("get_contingency", { name })).rules[0],
    events: (type) => bridge.core.games.events.after(0).filter((it) => it.type === type),
    async [Symbol.asyncDispose]() {
      const closing = bridge[Symbol.asyncDispose]();
      await clock.tickAsync(1000);
      if (!kept) clock.uninstall();
      await closing;
    },
  };
}
