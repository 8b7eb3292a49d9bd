/** Where mods look for Tagalong unless they are told otherwise. */
export const DEFAULT_PORT = 8765;
