import type { Child } from "../dom.ts";

export function luanti(): Child {
  return undefined;
}
