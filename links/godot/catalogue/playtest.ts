import { z } from "zod";
import { connection } from "./scenes.ts";
import {
  CHANGE,
  CHANGE_SCENE,
  count,
  file,
  flag,
  integer,
  list,
  logFilter,
  milliseconds,
  number,
  oneOf,
  picture,
  READ,
  RUN_CODE,
  shape,
  table,
  text,
  value,
  xy,
} from "./table.ts";

const liveNode = text.describe("Such as /root/Main/Player");

/** These must not wait behind an order that the game is stuck in, since they are the way out. */
const RESCUE = { concurrent: true };

const inputEvent = shape({
  event_type: oneOf("action key click click_node mouse_button mouse_motion send_text"),
}, {
  event_data: shape({}, {
    action: text,
    strength: number,
    pressed: flag.describe("True by default, and held until you send false"),
    keycode: integer.describe("Godot's Key value, such as 32 for Space"),
    physical_keycode: integer,
    unicode: integer,
    shift: flag,
    ctrl: flag,
    alt: flag,
    meta: flag,
    button_index: integer,
    position: xy,
    x: number,
    y: number,
    world_position: xy,
    relative: xy,
    click_delay_ms: milliseconds,
    node_path: liveNode,
    text,
    submit: flag,
  }),
  delay_before_ms: milliseconds,
  delay_after_ms: milliseconds,
});

export const PLAYTEST = table("playtest", {
  "game.start": [CHANGE_SCENE, "Run the game from the editor, and wait until it takes calls.", {}, {
    scene_path: text.describe("main, current (the default) or res://…"),
    if_running: oneOf("fail return"),
    wait_for_runtime: flag.default(true),
    runtime_poll: flag.describe("Only wait for a game that was already started"),
  }],
  "game.stop": [RESCUE, "End the game that the editor is running."],
  "debug.state": [
    READ,
    "Tell whether a game is being debugged, and whether it is halted (breaked).",
  ],
  "debug.continue": [RESCUE, "Resume a game that is halted at a breakpoint or an error."],
  "debug.set_breakpoint": [CHANGE, "Set or clear a breakpoint in a GDScript file.", {
    file_path: file,
    line: count,
  }, { enabled: flag }],
  "debug.list_breakpoints": [READ, "List the breakpoints in open scripts."],
});

export const RUNTIME = table("runtime", {
  "runtime.get_node_state": [READ, "Read a node's properties in the running game.", {
    node_path: liveNode,
  }],
  "runtime.get_script_vars": [READ, "Read a node's script variables in the running game.", {
    node_path: liveNode,
  }, { visibility: oneOf("all public private") }],
  "runtime.set_property": [CHANGE, "Set a node's property or variable in the running game.", {
    node_path: liveNode,
    property: text,
    value,
  }],
  "runtime.screenshot": [READ, "Take a picture of the running game.", {}, {
    ...picture,
    force_foreground_game: flag,
  }],
  "input.simulate": [CHANGE, "Press keys and actions, click, or type in the running game.", {
    events: z.union([inputEvent, list(inputEvent).min(1).max(1000)]),
  }, {
    summary: flag.default(true),
  }],
  "animation_player.control": [
    CHANGE,
    "Play, pause, stop or seek an animation in the running game.",
    { node_path: liveNode, operation: oneOf("play pause stop seek") },
    {
      animation_name: text,
      time: number,
    },
  ],
  "debugger.get_log": [
    READ,
    "Read what the game printed, even after it halted, crashed or ended.",
    {},
    logFilter,
  ],
  "execute.code": [
    { ...RUN_CODE, onScene: true },
    "Evaluate one GDScript expression, in the running game or the editor.",
    { code: text },
    {
      scope_path: text.describe("The node that is self"),
      channel: oneOf("runtime editor").default("runtime"),
    },
  ],
  "signal.connect": [CHANGE, "Connect a signal in the running game.", connection],
  "signal.disconnect": [CHANGE, "Disconnect a signal in the running game.", connection],
}, "runtime");

/** The link answers these itself, with whichever side is there. */
export const OWN = table("playtest", {
  screenshot: [READ, "Take a picture of the running game, or else of the editor's viewport."],
  "connection.status": [READ, "Tell whether the editor and a running game are connected."],
});
