import assert from "node:assert/strict";
import * as fc from "fast-check";
import { startMind } from "../support/mind.ts";
import { ACTIONS } from "../support/puppet.ts";

const bytes = (text) => new TextEncoder().encode(text).length;

Deno.test("whatever a game offers and does, a request keeps its size", async () => {
  const text = fc.string({ unit: "grapheme", maxLength: 300, size: "max" });
  const action = fc.record({
    description: text,
    keys: fc.array(fc.stringMatching(/^[a-z]{1,30}$/)),
  });
  const world = fc.record({
    actions: fc.array(action, { maxLength: 300, size: "max" }),
    state: fc.dictionary(fc.stringMatching(/^[a-z]{1,20}$/), fc.array(text, { maxLength: 30 }), {
      maxKeys: 80,
      size: "max",
    }),
    talk: fc.array(text, { minLength: 3, maxLength: 12 }),
  });
  await fc.assert(
    fc.asyncProperty(world, async ({ actions, state, talk }) => {
      const many = actions.map(({ description, keys }, i) => (
        {
          name: `action_${i}`,
          description,
          schema: { properties: Object.fromEntries(keys.map((key) => [key, {}])) },
        }
      ));
      await using rig = await startMind({
        game: { actions: [...many, ...ACTIONS], state: { ...state, health: 7 } },
        files: { "persona.md": "Ho! ".repeat(actions.length % 2 ? 375 : 0) },
      });
      for (const line of talk) {
        await rig.player.value("remember", { text: `Note ${line}`.slice(0, 400) });
        rig.model.reply(`Well ${line}`);
        rig.game.game.emit("noise", { line });
        rig.game.chat(`Do action ${line}`.slice(0, 300));
        const { instructions, prompt, tools } = await rig.model.next();
        const fixed = bytes(instructions + JSON.stringify(tools));
        if (actions.length % 2 === 0) assert.ok(fixed <= 4100, `${fixed}`);
        assert.ok(fixed + bytes(prompt) <= 9000, `${fixed + bytes(prompt)}`);
        assert.match(instructions, /^follow\(/m);
        assert.match(prompt, /^NEW Player: "Do action/m);
        await rig.game.hear();
      }
    }),
    { seed: 14, numRuns: 6, endOnFailure: true },
  );
});
