import { startBridge } from "./bridge.ts";
import { startLuanti } from "./luanti.ts";
import { joinAs } from "./luanti_human.ts";
import { run, startModel } from "./model.ts";

/** A real server with two trees and a person in the real client, and a mind with a scripted model. */
export async function startLuantiWithMind() {
  await using stack = new AsyncDisposableStack();
  const model = stack.use(await startModel());
  const mind = { provider: "openai-compatible", url: model.url, model: "m", calls_per_hour: 1000 };
  const bridge = stack.use(startBridge({ files: { "config.jsonc": { mind } } }));
  const luanti = stack.use(await startLuanti(bridge.url));
  const game = await bridge.game();
  const human = stack.use(await joinAs("human", luanti));
  // Terrain that is generated later would replace the trees.
  await luanti.lua("emerge(vector.new(-16, 0, -16), vector.new(16, 20, 16))");
  await luanti.until("emerged");
  await luanti.lua(`
    for _, x in ipairs({ -4, 4 }) do
      fill(x, 9, 5, x, 13, 5, "default:tree")
      fill(x, 14, 5, x, 14, 5, "default:leaves")
    end`);
  const owned = stack.move();
  return {
    model,
    bridge,
    luanti,
    game,
    human,
    /** The person asks for logs. Resolves once the companion has reported. */
    async askForLogs() {
      const logs = { item: "logs", count: 10, give: true };
      model.reply("On it.", run("create_ai_player"), run("obtain", logs));
      model.reply("Ten logs, as ordered.");
      await human.say("bring me ten logs");
      await luanti.until('said[#said]:find("as ordered")', 240);
    },
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}
