/** Where each AI client keeps its MCP servers, and the shape of an entry there. */
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Fields } from "../../lib/json.ts";
import type { Machine } from "../../lib/machine.ts";

/** How a client is to start Tagalong. */
export interface Launch {
  command: string[];
  env: Fields;
}

export interface Client {
  id: string;
  title: string;
  /** The files to keep an entry in; none if the client is not installed. */
  files(machine: Machine): string[];
  /** The keys above our entry, which may depend on what the file holds. */
  section(settings: Fields): string[];
  entry(launch: Launch): Fields;
  /** Text that the client would replace with a variable's value, and that has no escape. */
  expands?: RegExp;
}

const plain = ({ command: [command, ...args], env }: Launch): Fields => ({ command, args, env });
const typed = (launch: Launch): Fields => ({ type: "stdio", ...plain(launch) });

export const CLIENTS: Client[] = [{
  id: "claude-desktop",
  title: "Claude Desktop",
  files: (machine) =>
    [join(appData(machine), "Claude"), ...storeFolders(machine)]
      .flatMap((folder) => installed(join(folder, "claude_desktop_config.json"))),
  section: () => ["mcpServers"],
  entry: plain,
}, {
  id: "claude-code",
  title: "Claude Code",
  files({ user }): string[] {
    const file = join(user, ".claude.json");
    return existsSync(file) || existsSync(join(user, ".claude")) ? [file] : [];
  },
  section: () => ["mcpServers"],
  entry: typed,
  expands: /\$\{/,
}, {
  id: "codex",
  title: "Codex",
  files: ({ user, env }) => installed(join(env.CODEX_HOME || join(user, ".codex"), "config.toml")),
  section: () => ["mcp_servers"],
  entry: plain,
}, {
  id: "cursor",
  title: "Cursor",
  files: ({ user }) => installed(join(user, ".cursor", "mcp.json")),
  section: () => ["mcpServers"],
  entry: plain,
  expands: /\$\{/,
}, {
  id: "vscode",
  title: "VS Code",
  files: (machine) => installed(join(appData(machine), "Code", "User", "mcp.json")),
  section: () => ["servers"],
  entry: typed,
  expands: /\$\{/,
}, {
  id: "opencode",
  title: "opencode",
  files({ user, env }): string[] {
    const file = join(env.XDG_CONFIG_HOME || join(user, ".config"), "opencode", "opencode.json");
    return existsSync(`${file}c`) ? [`${file}c`] : installed(file);
  },
  // Version 2 nests its servers, but still reads version 1's place.
  section: ({ mcp }) => Object(mcp).servers ? ["mcp", "servers"] : ["mcp"],
  entry: ({ command, env }) => ({ type: "local", command, environment: env }),
  expands: /\{(env|file):/,
}, {
  id: "gemini",
  title: "Gemini CLI",
  files: ({ user }) => installed(join(user, ".gemini", "settings.json")),
  section: () => ["mcpServers"],
  entry: plain,
  expands: /\$[\w{]/,
}];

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
  const packages = join(env.LOCALAPPDATA || join(user, "AppData", "Local"), "Packages");
  if (os !== "windows" || !existsSync(packages)) return [];
  return readdirSync(packages).filter((name) => name.startsWith("Claude_"))
    .map((name) => join(packages, name, "LocalCache", "Roaming", "Claude"));
}
