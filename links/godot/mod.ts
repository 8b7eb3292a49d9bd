import type { DialLink } from "../dial.ts";
import { Project } from "./project.ts";
import { SETTINGS, type Settings } from "./settings.ts";

/** An entry's settings are one object until it changes, so it keeps the first project it found. */
const projects = new WeakMap<Settings, Project>();

/** A Godot 4 project with the MCP Toolkit plugin: its editor and its running game. */
export default {
  settings: SETTINGS,

  async discover(given): Promise<Settings> {
    const project = await Project.find(given);
    for (const channel of await project.dialBoth()) channel.close("it was only being looked for");
    return { ...given, project: project.keys[0] };
  },

  async connect(context): Promise<void> {
    const project = projects.get(context.settings) ?? await Project.find(context.settings);
    projects.set(context.settings, project);
    const channels = await project.dialBoth();
    // The catalogue takes a moment to build, and most of the time Godot is not open.
    const { Session } = await import("./session.ts");
    await new Session(project).run(channels, context);
  },
} satisfies DialLink<typeof SETTINGS>;
