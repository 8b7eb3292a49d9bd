import type { DialLink } from "../dial.ts";

const notBuilt = (): Promise<never> => Promise.reject(new Error("This link is not built yet."));

export default { settings: {}, discover: notBuilt, connect: notBuilt } satisfies DialLink;
