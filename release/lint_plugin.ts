/** The project's own lint rules. */
import { dirname, relative, resolve, sep } from "node:path";

const ROOT = resolve(import.meta.dirname!, "..");

/** What each folder may import besides itself, as docs/architecture.md draws it. */
const BELOW: Record<string, string[]> = {
  lib: [],
  core: ["lib"],
  links: ["core", "lib"],
  contingency: ["core", "lib"],
  commands: ["contingency", "core", "lib"],
  mind: ["commands", "contingency", "core", "lib"],
  games: ["commands", "contingency", "links", "core", "lib", "bridge-plugin"],
  app: [
    ...["games", "mind", "commands", "contingency", "links", "core", "lib"],
    ...["bridge-plugin", "deno.json", "package.json"],
  ],
  "bridge-plugin": ["links/long_poll/native/wire.ts"],
  "main.ts": ["app"],
};

/** Why one file may not import another, or undefined if it may. Both are paths from the root. */
function objection(from: string, to: string): string | undefined {
  const [floor, folder, ...rest] = from.split("/");
  const [toFloor, toFolder, ...toRest] = to.split("/");
  if (!Object.hasOwn(BELOW, floor)) return;
  if (floor === "links" && toFloor === "links" && rest.length && toRest.length) {
    return folder === toFolder ? undefined : "No link imports another.";
  }
  if (floor === toFloor || BELOW[floor].includes(toFloor) || BELOW[floor].includes(to)) return;
  return `${floor} may import only: ${["itself", ...BELOW[floor]].join(", ")}.`;
}

const fromRoot = (path: string): string => relative(ROOT, resolve(path)).replaceAll(sep, "/");

export default {
  name: "tagalong",
  rules: {
    "no-using": {
      create: (context): Deno.lint.LintVisitor => ({
        VariableDeclaration(node): void {
          if (!node.kind.endsWith("using") || fromRoot(context.filename).startsWith("tests/")) {
            return;
          }
          const message = "The minifier can inline `using`, and so never dispose. Use finally.";
          context.report({ node, message });
        },
      }),
    },
    "import-floors": {
      create(context): Deno.lint.LintVisitor {
        function check({ source }: { source: Deno.lint.Expression | null }): void {
          if (source?.type !== "Literal" || !String(source.value).startsWith(".")) return;
          const target = resolve(dirname(context.filename), String(source.value));
          const message = objection(fromRoot(context.filename), fromRoot(target));
          if (message) context.report({ node: source, message });
        }
        return {
          ImportDeclaration: check,
          ImportExpression: check,
          ExportAllDeclaration: check,
          ExportNamedDeclaration: check,
        };
      },
    },
  },
} satisfies Deno.lint.Plugin;
