import { z } from "zod";
import { PATH, pathVariable, PORT, portVariable, TEXT, variable } from "../settings.ts";

export const SETTINGS = {
  project: PATH.optional().describe("The folder that holds project.godot"),
  editor_port: PORT.optional(),
  runtime_port: PORT.optional(),
  lsp_host: TEXT.optional(),
  lsp_port: PORT.optional(),
  token_path: PATH.optional(),
  registry: PATH.optional().describe("The folder that holds the toolkit's projects.json"),
  read_only: z.boolean().optional(),
};

export type Settings = z.output<z.ZodObject<typeof SETTINGS>>;

/** The settings, with godot-mcp-server's variables for those that are not given. */
export function withEnvironment(given: Settings): Settings {
  return {
    project: given.project ?? pathVariable("GODOT_MCP_PROJECT_PATH"),
    editor_port: given.editor_port ?? portVariable("GODOT_MCP_EDITOR_PORT"),
    runtime_port: given.runtime_port ?? portVariable("GODOT_MCP_RUNTIME_PORT"),
    lsp_host: given.lsp_host ?? variable("GODOT_MCP_LSP_HOST"),
    lsp_port: given.lsp_port ?? portVariable("GODOT_MCP_LSP_PORT"),
    token_path: given.token_path ?? pathVariable("GODOT_MCP_TOKEN_PATH"),
    registry: given.registry,
    read_only: given.read_only ?? variable("GODOT_MCP_READ_ONLY") === "1",
  };
}
