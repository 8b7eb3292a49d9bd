import { TagalongError } from "./errors.ts";

/** The text of a file that a person saved. Any encoding but UTF-8 is refused, never guessed at. */
export function decodeText(bytes: Uint8Array | undefined, name: string): string {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    // UTF-16 without a byte order mark passes for UTF-8, with a NUL beside each letter.
    if (!text.includes("\0")) return text;
  } catch {
    // The message below says more than the decoder's.
  }
  const advice = 'Save it as UTF-8: in Notepad, choose "Save as", then the encoding "UTF-8".';
  throw new TagalongError("bad_file", `${name} is not UTF-8 text. ${advice}`);
}
