export type { FromMod, ToMod } from "../../links/long_poll/native/wire.ts";
