import type { Service } from "../service.ts";
import dialling from "./dialling.ts";
import memory from "./memory.ts";
import mind from "./mind.ts";
import pinnedTools from "./pinned_tools.ts";
import plugins from "./plugins.ts";
import rules from "./rules.ts";

/** What a host runs, in the order in which it starts them. */
export const SERVICES: Service[] = [plugins, pinnedTools, rules, dialling, memory, mind];
