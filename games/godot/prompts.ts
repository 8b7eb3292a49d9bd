import { quote, TagalongError } from "../../lib/errors.ts";
import type { Prompt } from "../known_game.ts";

const FRAMEWORKS = new Map([
  ["gut", "GUT: the script extends GutTest, and each test is a function named test_…"],
  ["gdunit4", "GdUnit4: the script extends GdUnitTestSuite, and checks with assert_that"],
]);

const HOW = "The actions named here run with run_command.";

export const PROMPTS: Prompt[] = [{
  name: "debug-scene",
  title: "Find faults in a Godot scene",
  description: "Look through a part of the open scene for what would go wrong when it runs.",
  arguments: [{ name: "node_path", description: 'Where to start; by default the root, "."' }],
  text: ({ node_path }) =>
    `Find what is wrong in the open Godot scene, from the node ${quote(node_path || ".", 300)} ` +
    `down. ${HOW} Read the nodes and their properties with scene_get_tree. Watch for a body or ` +
    "an area with no collision shape, a sprite with no texture, a node that lacks the script it " +
    "needs, and a connection (signal_list) whose method is gone. Check each script with " +
    "lsp_diagnostics, and read editor_get_console. Change nothing: tell me each fault and its fix.",
}, {
  name: "write-test",
  title: "Write a GDScript test",
  description: "Write the tests of one script, for GUT or GdUnit4.",
  arguments: [
    { name: "file_path", description: "The script, such as res://player.gd", required: true },
    { name: "framework", description: "gut, the default, or gdunit4" },
  ],
  text({ file_path, framework }): string {
    const style = FRAMEWORKS.get(framework?.toLowerCase() || "gut");
    if (!style) throw new TagalongError("bad_arguments", "framework is gut or gdunit4.");
    return `Write tests for ${quote(file_path, 300)}. ${HOW} Learn what it offers from ` +
      `lsp_symbols and script_read. Use ${style}. Test its starting state, each public function ` +
      "and signal, and the inputs at their limits. Save the tests beside it with script_write, " +
      "under its name with _test added, then mend whatever lsp_diagnostics finds in them.";
  },
}];
