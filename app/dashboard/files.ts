import { transform } from "sucrase";
import { refuse } from "../host/http/guard.ts";
import { icon, index, SCRIPTS, STYLES } from "./sources.ts";

type File = [type: string, text: string];

/** Types are stripped here, on the first request, so that no form of the program needs a build. */
const FILES = new Map<string, File>([
  ["/", ["text/html", index]],
  ["/dashboard/icon.svg", ["image/svg+xml", icon]],
  ["/dashboard/style.css", ["text/css", STYLES.join("\n")]],
  ...Object.entries(SCRIPTS).map(([name, source]): [string, File] => {
    const { code } = transform(source, { transforms: ["typescript"], disableESTransforms: true });
    return [`/dashboard/${name}`, ["text/javascript", code]];
  }),
]);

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
