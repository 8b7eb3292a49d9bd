import build from "./build.ts";
import craft from "./craft.ts";
import gather from "./gather.ts";
import smelt from "./smelt.ts";

export default { gather, craft, smelt, build };
