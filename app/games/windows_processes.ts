/** Asks Windows itself about a process. PowerShell takes a second to start, and may be barred. */
const QUERY_LIMITED_INFORMATION = 0x1000;
const SYNCHRONIZE = 0x100000;
const WAIT_TIMEOUT = 0x102;

const { symbols: kernel } = Deno.dlopen("kernel32.dll", {
  OpenProcess: { parameters: ["u32", "i32", "u32"], result: "pointer" },
  WaitForSingleObject: { parameters: ["pointer", "u32"], result: "u32" },
  GetProcessTimes: {
    parameters: ["pointer", "buffer", "buffer", "buffer", "buffer"],
    result: "i32",
  },
  CloseHandle: { parameters: ["pointer"], result: "i32" },
});

/** When a process started, as a Windows file time, or undefined if it is not running. */
export function startTime(id: number): string | undefined {
  const handle = kernel.OpenProcess(QUERY_LIMITED_INFORMATION | SYNCHRONIZE, 0, id);
  if (!handle) return undefined;
  const [created, unused] = [new BigUint64Array(1), new BigUint64Array(1)];
  // One that has ended can still be opened, for as long as anything has a handle to it.
  const isRunning = kernel.WaitForSingleObject(handle, 0) === WAIT_TIMEOUT;
  const known = isRunning && kernel.GetProcessTimes(handle, created, unused, unused, unused);
  kernel.CloseHandle(handle);
  return known ? `${created[0]}` : undefined;
}
