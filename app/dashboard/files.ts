import { extname } from "node:path";
import { transform } from "sucrase";
import { refuse } from "../host/http/guard.ts";
import * as SOURCES from "./sources.ts";

type File = [type: string, text: string];

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".svg": "image/svg+xml",
  ".css": "text/css",
};

/** This is done on the first request, so that no form of the program needs a build. */
const FILES = new Map(
  Object.entries(SOURCES).map(([name, text]): [string, File] => {
    const type = TYPES[extname(name)];
    const path = name === "index.html" ? "/" : `/dashboard/${name}`;
    return [path, type ? [type, text] : ["text/javascript", forBrowser(name, text)]];
  }),
);

function forBrowser(name: string, source: string): string {
  const { code } = !extname(name) ? { code: source } : transform(source, {
    transforms: name.endsWith(".tsx") ? ["typescript", "jsx"] : ["typescript"],
    disableESTransforms: true,
    jsxRuntime: "automatic",
    jsxImportSource: "preact",
    production: true,
  });
  // An import map would do this, but it is an inline script, which the policy forbids.
  return code.replace(/from ?"(preact[^"]*)"/g, 'from "/dashboard/$1"');
}

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // With no policy allowed, the browser itself refuses to turn any text into markup.
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join("; ");

export function serveFile({ pathname }: URL): Response {
  const [type, text] = FILES.get(pathname) ?? [];
  if (!type) return refuse(404, "not found");
  const headers = {
    "content-type": `${type}; charset=utf-8`,
    "content-security-policy": POLICY,
    "cross-origin-opener-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-store",
  };
  return new Response(text, { headers });
}
