import process from "node:process";

/** Loaded on first use, since most starts hash nothing and loading takes 4 ms. */
const nodeCrypto = (): typeof import("node:crypto") => process.getBuiltinModule("node:crypto");

/** A text's digest in hexadecimal. */
export function hash(algorithm: "sha1" | "sha256", text: string): string {
  return nodeCrypto().hash(algorithm, text);
}

export function hmac(key: string, text: string): string {
  return nodeCrypto().createHmac("sha256", key).update(text).digest("hex");
}
