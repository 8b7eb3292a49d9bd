import { startBridge } from "./bridge.ts";
import { scratchHome } from "./home.ts";
import { run, startModel } from "./model.ts";
import { addPuppet } from "./puppet.ts";
import { fakeClock, until } from "./time.ts";

export const KEY = "sk-test-0123456789-never-shown";

export const STATE = {
  health: 100,
  max_health: 100,
  body: "companion",
  position: { x: 1, y: 2 },
  human: { position: { x: 7, y: 2 }, distance: 6 },
};

/** A puppet that confirms speech by itself, and keeps it apart from its other orders. */
export function addTalker(core, description = {}) {
  const puppet = addPuppet(core, { state: STATE, staleAfter: Infinity, ...description });
  const said = [];
  const { link } = puppet.game;
  const { send } = link;
  link.send = (order) =>
    order.action.name === "say"
      ? Promise.resolve(void said.push(order.parameters.message))
      : send(order);
  let taken = 0;
  return {
    ...puppet,
    said,
    chat: (text, more) => puppet.game.emit("chat", { from: "sam", text, ...more }),
    /** The next thing that the companion says. */
    hear: () => until(() => said.length > taken && said[taken++], { what: "speech" }),
  };
}

/** A host with a mind, its scripted model and a game. */
export async function startMind({ mind = {}, config, files, game, mock } = {}) {
  await using stack = new AsyncDisposableStack();
  const model = stack.use(await startModel(mock));
  const server = { provider: mind.provider ?? "openai-compatible", url: model.mock.url };
  if (server.provider === "openrouter") server.url += "/api/v1";
  const settings = { ...server, model: "test-model", ...mind };
  const home = stack.use(scratchHome({ "config.jsonc": { mind: settings, ...config }, ...files }));
  const rig = {
    model,
    home,
    settings,
    status: () => rig.player.value("mind.status"),
    conversation: () => rig.player.value("mind.conversation"),
    /** Resolves once the mind has had its chance at a turn, and is not taking one. */
    async settled() {
      for (let calm = 0; calm < 5;) {
        await new Promise((resolve) => setTimeout(resolve, 1));
        calm = (await rig.status()).activity === "thinking" ? 0 : calm + 1;
      }
    },
    /** Starts a host on the same home, in place of any that is running. */
    async restart() {
      await rig.bridge?.[Symbol.asyncDispose]();
      rig.bridge = startBridge({ home, agent: Object.keys(config?.agents ?? {}).at(-1) });
      rig.core = rig.bridge.core;
      rig.player = rig.bridge.connect({ player: true });
      await until(async () => (await rig.status()).activity !== "off");
      if (game !== null) rig.game = addTalker(rig.core, game);
    },
  };
  stack.defer(() => rig.bridge?.[Symbol.asyncDispose]());
  await rig.restart();
  if (server.provider !== "openai-compatible") {
    await rig.player.value("mind.set_key", { ...server, key: KEY });
  }
  const owned = stack.move();
  return Object.assign(rig, { [Symbol.asyncDispose]: () => owned.disposeAsync() });
}

/** An hour, on a fake clock, in which the companion follows, is hurt and heals by its own rule. */
export async function idleHour() {
  await using rig = await startMind();
  const { model, game } = rig;
  const heal = { condition: "health < 50", action: "use_item", parameters: { item: "apple" } };
  model.reply("Right behind you.", run("update_contingency", { rules: [heal] }), run("follow"));
  game.chat("follow me, and look after yourself");
  (await game.next()).order.progress({});
  await rig.settled();
  using clock = fakeClock();
  for (let second = 0; second < 3600; second += 2) {
    const isHurt = second % 300 === 0;
    if (isHurt) game.game.emit("interrupt", { reason: "hurt" });
    game.set({ position: { x: second, y: 2 }, ...isHurt && { health: 40 } });
    await clock.tickAsync(2000);
    if (game.sent.at(-1).name !== "use_item") continue;
    game.set({ health: 100 });
    game.sent.at(-1).finish();
  }
  const heals = game.names().filter((name) => name === "use_item").length;
  return { calls: (await rig.status()).today.calls - 1, heals };
}
