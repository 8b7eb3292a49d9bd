/** Where each AI client keeps its MCP servers, and the shape of an entry there. */
import { dirname, join } from "node:path";
import { existsSync } from "../../lib/exists.ts";
import { type Fields, readPath } from "../../lib/json.ts";
import type { Machine } from "../../lib/machine.ts";
import { SettingsFile } from "./settings_file.ts";

/** The name of our entry. */
export const NAME = "tagalong";

/** How a client is to start Tagalong. */
export interface Server {
  command: string[];
  env: Record<string, string>;
  port: number;
}

export interface Client {
  id: string;
  title: string;
  /** The files to keep an entry in; none if the client is not installed. */
  files(machine: Machine): string[];
  /** All the files that the client merges. Any that has an entry is used instead of `files`. */
  mergedFiles?(machine: Machine): string[];
  /** The keys above our entry, which may depend on what the file holds. */
  section(settings: Fields): string[];
  entry(server: Server): Fields;
  /** Text that the client would replace with a variable's value, and that has no escape. */
  expands?: RegExp;
  /** What keeps the client from using an entry that is right, and what the player can do. */
  obstacle?(path: string, settings: Fields): string | undefined;
}

const plain = ({ command: [command, ...args], env }: Server): Fields => ({ command, args, env });
const typed = (server: Server): Fields => ({ type: "stdio", ...plain(server) });

export const CLIENTS: Client[] = [
  {
    id: "claude-desktop",
    title: "Claude Desktop",
    files: (machine) =>
      [join(appData(machine), "Claude"), ...storeFolders(machine)]
        .flatMap((folder) => installed(join(folder, "claude_desktop_config.json"))),
    section: () => ["mcpServers"],
    entry: plain,
  },
  {
    id: "claude-code",
    title: "Claude Code",
    files({ user, env: { CLAUDE_CONFIG_DIR: moved } }): string[] {
      const folder = moved || join(user, ".claude");
      const file = join(moved || user, ".claude.json");
      // Where an early version left its file, later ones go on using it.
      const found = [join(folder, ".config.json"), file].find(existsSync);
      return found ? [found] : existsSync(folder) ? [file] : [];
    },
    section: () => ["mcpServers"],
    entry: typed,
    expands: /\$\{/,
  },
  {
    id: "codex",
    title: "Codex",
    files: ({ user, env }) =>
      installed(join(env.CODEX_HOME || join(user, ".codex"), "config.toml")),
    section: () => ["mcp_servers"],
    entry: plain,
  },
  {
    id: "cursor",
    title: "Cursor",
    files: ({ user }) => installed(join(user, ".cursor", "mcp.json")),
    section: () => ["mcpServers"],
    entry: plain,
    expands: /\$\{/,
  },
  vsCode("vscode", "VS Code", "Code"),
  vsCode("vscode-insiders", "VS Code Insiders", "Code - Insiders"),
  {
    id: "opencode",
    title: "opencode",
    files(machine): string[] {
      const [withComments, file] = opencodeFiles(machine);
      return existsSync(withComments) ? [withComments] : installed(file);
    },
    mergedFiles: opencodeFiles,
    // Version 2 nests its servers, but still reads version 1's place.
    section({ mcp }): string[] {
      const isNested = readPath(mcp, ["servers"]) && !readPath(mcp, [NAME]);
      return isNested || readPath(mcp, ["servers", NAME]) ? ["mcp", "servers"] : ["mcp"];
    },
    entry: ({ command, env }) => ({ type: "local", command, environment: env }),
    expands: /\{(env|file):/,
  },
  {
    id: "gemini",
    title: "Gemini CLI",
    files: ({ user, env }) =>
      installed(join(env.GEMINI_CLI_HOME || user, ".gemini", "settings.json")),
    section: () => ["mcpServers"],
    entry: plain,
    expands: /\$[\w{]|%\w+%/,
    obstacle: geminiObstacle,
  },
];

function vsCode(id: string, title: string, folderName: string): Client {
  function files(machine: Machine): string[] {
    const { VSCODE_PORTABLE: portable, VSCODE_APPDATA: moved } = machine.env;
    const data = portable && id === "vscode"
      ? join(portable, "user-data")
      : join(moved || appData(machine), folderName);
    // A profile with a list of its own does not see the default one.
    const profiles = entriesOf(join(data, "User", "profiles")).map((it) => join(it, "mcp.json"));
    return [...installed(join(data, "User", "mcp.json")), ...profiles.filter(existsSync)];
  }
  return { id, title, files, section: () => ["servers"], entry: typed, expands: /\$\{/ };
}

function opencodeFiles({ user, env }: Machine): string[] {
  const main = join(env.XDG_CONFIG_HOME || join(user, ".config"), "opencode");
  const files = [main, join(user, ".opencode"), env.OPENCODE_CONFIG_DIR || []].flat()
    .flatMap((folder) => [join(folder, "opencode.jsonc"), join(folder, "opencode.json")]);
  return [...new Set([...files, join(main, "config.json"), env.OPENCODE_CONFIG || []].flat())];
}

/** Gemini CLI keeps its switches apart from the entry. */
function geminiObstacle(path: string, { mcp }: Fields): string | undefined {
  const lists = (key: string): boolean | undefined => {
    const list = readPath(mcp, [key]);
    return Array.isArray(list) ? list.some((it) => `${it}`.toLowerCase() === NAME) : undefined;
  };
  if (lists("excluded")) return `its "mcp.excluded" lists "${NAME}". Take it out of that list.`;
  if (lists("allowed") === false) return `its "mcp.allowed" lacks "${NAME}". Add it to that list.`;
  const { settings } = new SettingsFile(join(dirname(path), "mcp-server-enablement.json"));
  if (readPath(settings, [NAME, "enabled"]) === false) {
    return `Tagalong is switched off in Gemini CLI. Type /mcp enable ${NAME} there.`;
  }
}

/** A client that has run has made its folder, though perhaps not yet the file. */
function installed(file: string): string[] {
  return existsSync(dirname(file)) ? [file] : [];
}

function appData({ os, user, env }: Machine): string {
  if (os === "windows") return env.APPDATA || join(user, "AppData", "Roaming");
  if (os === "darwin") return join(user, "Library", "Application Support");
  return env.XDG_CONFIG_HOME || join(user, ".config");
}

/** Claude Desktop's default Windows download sees a private copy of the roaming folder. */
function storeFolders({ os, user, env }: Machine): string[] {
  if (os !== "windows") return [];
  return entriesOf(join(env.LOCALAPPDATA || join(user, "AppData", "Local"), "Packages"), "Claude_")
    .map((folder) => join(folder, "LocalCache", "Roaming", "Claude"));
}

/** The paths of what a folder holds, or none if it cannot be listed. */
function entriesOf(folder: string, prefix = ""): string[] {
  try {
    const names = [...Deno.readDirSync(folder)].map(({ name }) => name);
    return names.filter((name) => name.startsWith(prefix)).map((name) => join(folder, name));
  } catch {
    return [];
  }
}
