import { posix } from "node:path";
import { quote, TagalongError } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";
import { KeptWaiting } from "./call.ts";

/** Another client's hold on the front tab lapses after 8 s, so a longer wait is a stall. */
const OTHER_CLIENT_MS = 10_000;

type Read = (method: string, params: Fields, queuedMs?: number) => Promise<Fields>;

/**
 * The scene that the editor shows. The toolkit says that it opened any file that exists. It then
 * queues node actions while another scene is in front, and in the end runs them on that one.
 */
export class FrontTab {
  constructor(private read: Read) {}

  /** Empty for a scene that was never saved. */
  async path(queuedMs = 0): Promise<string> {
    const root = { node_path: ".", property: "scene_file_path" };
    return String((await this.read("node.get_property", root, queuedMs)).value);
  }

  /** With no wait, a question that the toolkit queues counts as a no. */
  async shows(scene: string, queuedMs = 0): Promise<boolean> {
    try {
      return await this.path(queuedMs) === scene;
    } catch (error) {
      const isNo = error instanceof KeptWaiting ? !queuedMs : String(error).includes("NO_SCENE");
      if (isNo) return false;
      throw error;
    }
  }

  /** Resolves only once the scene is in front. */
  async open(scene: string): Promise<void> {
    if (await this.#tryOpen(scene)) return;
    // Godot ignores a request while it changes tabs, and a second try shows which errors are ours.
    const { next_id: since_id } = await this.#errors({ limit: 1 });
    if (await this.#tryOpen(scene)) return;
    const { entries = [] } = await this.#errors({ since_id, limit: 20 });
    const said = [...new Set((entries as Fields[]).map(({ message }) => plainError(message)))];
    const cause = !/\.t?scn$/i.test(scene)
      ? "Only a .tscn or .scn file can be edited as one."
      : said.length
      ? `It said: ${quote(said, 600)}.`
      : "The file is damaged, or something that it depends on is missing.";
    const problem = `Godot cannot load ${quote(scene, 200)} as a scene, so nothing was done.`;
    throw new TagalongError("failed", `${problem} ${cause} Mend it, or scene_open another.`);
  }

  async #tryOpen(scene: string): Promise<boolean> {
    // The hint says that another client has the front tab, so that ours must wait.
    const { hint } = await this.read("scene.open", { file_path: scene });
    return await this.shows(scene, hint ? OTHER_CLIENT_MS : 0);
  }

  #errors(params: Fields): Promise<Fields> {
    const all = { level_filter: ["error"], ...params };
    return this.read("editor.get_console", all).catch(() => ({}));
  }
}

/** Without the failed check in Godot's own source, which comes first. */
function plainError(message: unknown): string {
  return String(message).replace(/^ERROR: (Condition .*? Returning: .*?: )?/, "");
}

/** A res:// path as Godot spells it, since the toolkit compares paths as text. */
export function plainPath(path: string): string {
  return path.replaceAll("\\", "/")
    .replace(/^res:\/\/(.*)/, (_, rest) => `res://${posix.join(".", rest)}`);
}
