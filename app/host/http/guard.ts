import { LIMITS } from "../../../lib/limits.ts";
import { isLoopback } from "./listen.ts";

export function refuse(status: number, error: string): Response {
  const headers = status === 401 ? { "www-authenticate": "Bearer" } : undefined;
  return Response.json({ error }, { status, headers });
}

/** A name that is not loopback's means a page has pointed its own domain at this machine. */
export function hasForeignHost(url: URL): boolean {
  return !isLoopback(url.hostname);
}

/** Whether a browser sent the request. With `ownPages`, those that we serve do not count. */
export function isFromWebPage({ headers }: Request, url: URL, ownPages: boolean): boolean {
  const origin = headers.get("origin");
  const site = headers.get("sec-fetch-site");
  if (!ownPages) return origin !== null || site !== null;
  return (origin ?? url.origin) !== url.origin || ![null, "none", "same-origin"].includes(site);
}

/** The body as text, or the response that refuses it before it is read. */
export function readBody(request: Request): Promise<string | Response> | Response {
  const length = request.headers.get("content-length");
  if (length === null || request.headers.has("transfer-encoding")) {
    return refuse(411, "Send a Content-Length.");
  }
  if (Number(length) > LIMITS.bodyBytes) {
    return refuse(413, `A body may have ${LIMITS.bodyBytes} bytes at most.`);
  }
  return request.text().catch(() => refuse(400, "The body was cut short."));
}
