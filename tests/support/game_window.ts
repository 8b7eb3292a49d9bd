/** On Windows a game is asked to quit through its window. This opens one, and quits when it closes. */
import { Buffer } from "node:buffer";

export function quitWithWindow() {
  const { symbols: user } = Deno.dlopen("user32.dll", {
    CreateWindowExW: {
      parameters: [
        "u32",
        "buffer",
        "buffer",
        "u32",
        ...Array(4).fill("i32"),
        ...Array(4).fill("pointer"),
      ],
      result: "pointer",
    },
    PeekMessageW: { parameters: ["buffer", "pointer", "u32", "u32", "u32"], result: "i32" },
    DispatchMessageW: { parameters: ["buffer"], result: "isize" },
    IsWindow: { parameters: ["pointer"], result: "i32" },
  });
  const [VISIBLE, REMOVE] = [0x10000000, 1];
  const kind = Buffer.from("STATIC\0", "utf16le");
  const window = user.CreateWindowExW(0, kind, kind, VISIBLE, 0, 0, 99, 99, null, null, null, null);
  if (!window) throw new Error("No window could be opened.");
  const message = new Uint8Array(64);
  setInterval(() => {
    while (user.PeekMessageW(message, null, 0, 0, REMOVE)) user.DispatchMessageW(message);
    if (!user.IsWindow(window)) Deno.exit();
  }, 20);
}
