import { dial } from "../../support/dialling.ts";
import { GodotToolkit } from "../../support/godot_toolkit.ts";

/** A test that is given a bridge connected to a stand-in's editor, and its game if `playing`. */
export function test(name, run, { playing, config, settings } = {}) {
  Deno.test(name, async () => {
    await using godot = new GodotToolkit();
    if (playing) godot.startGame();
    await using bridge = await dial({ godot: { ...godot.entry, ...settings } }, { config });
    await run(bridge, godot);
  });
}
