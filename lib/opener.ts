const OPENERS: Record<string, string[]> = {
  windows: ["rundll32", "url.dll,FileProtocolHandler"],
  darwin: ["open"],
};

/** The command line that hands an address or a folder to whatever the desktop opens it with. */
export function openerFor(target: string, os: string = Deno.build.os): string[] {
  return [...OPENERS[os] ?? ["xdg-open"], target];
}
