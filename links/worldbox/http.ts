import { Buffer } from "node:buffer";
import { request } from "node:http";
import { buffer } from "node:stream/consumers";
import { type Fields, isFields, parseJson } from "../../lib/json.ts";

export interface Address {
  host: string;
  port: number;
}

/** The mod's envelope, whatever the status. The catalogue, and an old health, come without one. */
export interface Envelope extends Fields {
  result?: unknown;
  error?: { code?: string; message?: string; did_you_mean?: unknown; exception?: Fields };
}

export interface Request {
  path: string;
  token: string;
  body?: string;
  signal: AbortSignal;
}

/** Not `fetch`, which would hand the token to a proxy that the environment names. */
export function exchange(
  address: Address,
  { path, token, body, signal }: Request,
): Promise<Envelope> {
  // The mod reads a chunked body as empty.
  const headers = {
    "Authorization": `Bearer ${token}`,
    "Content-Type": "application/json",
    "Content-Length": Buffer.byteLength(body ?? ""),
  };
  const options = {
    ...address,
    path,
    method: body ? "POST" : "GET",
    headers,
    signal,
    agent: false,
  };
  return new Promise((resolve, reject) => {
    request(options, (response) => buffer(response).then(parse).then(resolve, reject))
      .on("error", reject).end(body);
  });
}

export function wasRefused(error: unknown): boolean {
  return isFields(error) && error.code === "ECONNREFUSED";
}

function parse(bytes: Buffer): Envelope {
  try {
    const value = parseJson(new TextDecoder().decode(bytes));
    if (isFields(value)) return value;
  } catch { /* Reported below. */ }
  throw new Error("the reply is not WorldBoxBridge's JSON");
}
