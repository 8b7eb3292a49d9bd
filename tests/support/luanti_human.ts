import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { scratchHome } from "./home.ts";
import { launch, toConf } from "./luanti.ts";
import { until } from "./time.ts";

const FRUGAL = { screen_w: 320, screen_h: 240, viewing_range: 20, fps_max: 10 };

/** The real Luanti client on a display of its own, joined to a test's server. */
export async function joinAs(name, luanti, settings = FRUGAL) {
  await using stack = new AsyncDisposableStack();
  const home = stack.use(scratchHome({
    "client.conf": toConf({
      enable_sound: false,
      enable_update_checker: false,
      update_last_checked: "disabled",
      fps_max_unfocused: settings.fps_max,
      ...settings,
    }),
  }));
  const size = `${settings.screen_w}x${settings.screen_h}x24`;
  const screen = launch("Xvfb", ["-displayfd", "1", "-screen", "0", size, "-nolisten", "tcp"]);
  stack.defer(screen.stop);
  const [, display] = await until(() => screen.output.match(/^(\d+)\n/m), { seconds: 60 });
  const env = { HOME: home.path, DISPLAY: `:${display}`, LIBGL_ALWAYS_SOFTWARE: "1" };
  const flags = { address: "127.0.0.1", port: luanti.port, name };
  const args = Object.entries({ ...flags, config: join(home.path, "client.conf") })
    .flatMap(([flag, value]) => [`--${flag}`, `${value}`]);
  stack.defer(launch("/usr/games/minetest", ["--go", ...args], env).stop);
  const player = `minetest.get_player_by_name("${name}")`;
  await luanti.until(`${player} ~= nil`, 120);

  const xdotool = (...words) => promisify(execFile)("xdotool", words, { env });
  // With no window manager, the client ignores keys until it is given the focus.
  const focus = () => xdotool("search", "--name", "Minetest", "windowfocus", "--sync");

  /** Presses a key until the server has seen enough, since the client's pace depends on the load. */
  async function press(key, condition) {
    await focus();
    await until(async () => {
      await xdotool("keydown", key, "sleep", "0.2");
      return await luanti.lua(`return ${condition}`);
    }, { seconds: 60, what: condition });
  }

  const owned = stack.move();
  return {
    env,
    /** The Lua for this player's object. */
    player,
    async hold(key, condition) {
      await press(key, condition);
      await xdotool("keyup", key);
    },
    async say(text) {
      // Opening the chat lets go of all controls, which tells the server that typing can start.
      const sneaks = `${player}:get_player_control().sneak`;
      await press("shift", sneaks);
      await xdotool("key", "t");
      await luanti.until(`not ${sneaks}`);
      await xdotool("keyup", "shift", "type", "--delay", "40", text);
      await xdotool("key", "Return");
      await luanti.until(`table.remove(heard) == ${JSON.stringify(text)}`);
    },
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}
