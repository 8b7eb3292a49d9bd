/** A game for launch_game to start. It ends by itself in case a test fails to stop it. */
import { libGabTool, startGabpMod } from "./gabp_mod.ts";
import { quitWithWindow } from "./game_window.ts";

const { GABP_SERVER_PORT, GABP_TOKEN, GABS_GAME_ID, GREETING } = Deno.env.toObject();
const run = () => ({ args: Deno.args, id: GABS_GAME_ID, greeting: GREETING });
const tools = [libGabTool("game/about", { run })];
if (Deno.args.includes("deaf")) Deno.addSignalListener("SIGTERM", () => {});
else if (Deno.build.os === "windows") quitWithWindow();
await startGabpMod({ tools, port: Number(GABP_SERVER_PORT), token: GABP_TOKEN });
setTimeout(() => Deno.exit(), 60_000);
