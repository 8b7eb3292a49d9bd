export { typoOf as slipFor } from "./typos.ts";
