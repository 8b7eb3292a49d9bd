import build from "./build.ts";
import craft from "./craft.ts";
import explore from "./explore.ts";
import farm from "./farm.ts";
import gather from "./gather.ts";
import obtain from "./obtain.ts";
import smelt from "./smelt.ts";

export default { obtain, build, farm, explore, gather, craft, smelt };
