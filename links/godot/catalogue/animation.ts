import {
  area,
  CHANGE,
  CHANGE_SCENE,
  count,
  file,
  flag,
  list,
  node,
  number,
  oneOf,
  READ_SCENE,
  shape,
  size,
  table,
  text,
  value,
  xy,
} from "./table.ts";

const track = {
  player_path: node,
  animation_name: text,
  track_path: text.describe("Such as Sprite:position"),
};
const playback = { fps: number, loop: flag };
const frames = list(shape({ texture_path: file }, { atlas: area, duration: number }));

export const ANIMATION = table("animation", {
  "animation.get_keys": [READ_SCENE, "List the keyframes of an AnimationPlayer's track.", track],
  "animation.keyframe": [CHANGE_SCENE, "Add or remove a keyframe in an existing animation.", {
    action: oneOf("add remove"),
    ...track,
    time: number,
  }, {
    value,
    track_type: oneOf("value"),
  }],
  "animationtree.list": [READ_SCENE, "List an AnimationTree's states and transitions.", {
    node_path: node,
  }],
  "animationtree.edit": [CHANGE_SCENE, "Build an AnimationTree's state machine, a step a call.", {
    node_path: node,
    action: oneOf("set_root add_node remove_node add_transition remove_transition set_property"),
  }, {
    root_type: oneOf("AnimationNodeStateMachine AnimationNodeBlendTree"),
    node_name: text,
    node_type: text.describe("Such as AnimationNodeAnimation"),
    animation_name: text,
    position: xy,
    from: text,
    to: text,
    switch_mode: oneOf("immediate sync at_end"),
    advance_mode: oneOf("disabled enabled auto"),
    advance_condition: text,
    target_node: text.describe("The state whose property is set"),
    property: text,
    value,
  }],
  "spriteframes.create": [CHANGE, "Make SpriteFrames for an AnimatedSprite from single images.", {
    file_path: file,
    animations: list(shape({ name: text, frames }, playback)),
  }],
  "spriteframes.from_spritesheet": [CHANGE, "Make SpriteFrames by cutting a sheet into a grid.", {
    file_path: file,
    texture_path: file,
    frame_size: size,
    animations: list(
      shape({ name: text, frame_count: count }, { row: count, start_col: count, ...playback }),
    ),
  }],
  "spriteframes.edit": [CHANGE, "Change or list the animations and frames of SpriteFrames.", {
    file_path: file,
    action: oneOf(
      "add_animation remove_animation add_frame remove_frame set_fps set_loop reorder_frames list",
    ),
  }, { animation_name: text, ...playback, frames, frame_index: count, new_index: count }],
});
