/** `tagalong call --report`: a run as JSON or JUnit XML, with its pictures beside it. */
import XMLBuilder from "fast-xml-builder";
import { Buffer } from "node:buffer";
import { basename, extname, resolve } from "node:path";
import type { Report } from "../../commands/scripts/record_run.ts";
import type { TraceEntry } from "../../core/calls/command.ts";
import { quote } from "../../lib/errors.ts";
import { type Fields, isFields } from "../../lib/json.ts";
import { writeAtomically } from "../../lib/files.ts";

export function writeReport(file: string, name: string, run: Report): void {
  const path = resolve(file);
  const pictures: string[] = [];
  const { steps, ...rest } = run;
  const withPictures = steps.map((step) => ({ ...step, result: savePicture(step.result) }));
  const report = { format: 1, name, ...rest, value: savePicture(rest.value), steps: withPictures };

  /** Replaces a result's picture by the name of a file that holds it. */
  function savePicture(result: unknown): unknown {
    if (!isFields(result) || !isFields(result.image)) return result;
    const { mime_type, data } = result.image;
    const [, type] = /^image\/(png|jpeg|gif|webp)$/.exec(String(mime_type)) ?? [];
    if (!type || typeof data !== "string") return result;
    const picture = `${path}.${pictures.length + 1}.${type}`;
    pictures.push(picture);
    writeAtomically(picture, Buffer.from(data, "base64"), { mode: 0o644 });
    return { ...result, image: basename(picture) };
  }

  const isXml = extname(path).toLowerCase() === ".xml";
  const text = isXml ? toJUnit(name, report, pictures) : `${JSON.stringify(report, null, 2)}\n`;
  writeAtomically(path, text, { mode: 0o644 });
}

/** Each assertion is a test case, and so is the run as a whole, which carries the rest. */
function toJUnit(name: string, report: Report, pictures: string[]): string {
  const { error, steps, logs, game_log, ms } = report;
  const assertions = steps.filter(({ kind }) => kind === "assertion");
  const failures = assertions.filter((it) => it.error);
  const broke = error && !failures.some((it) => error.message.includes(it.error!));
  const testCase = (title: string): Fields => ({ "@_classname": name, "@_name": title });
  const output = [
    ...steps.filter(({ kind }) => kind === "step").map(describe),
    ...logs,
    ...game_log.map(({ level, message }) => `game ${level}: ${message}`),
    ...pictures.map((picture) => `[[ATTACHMENT|${picture}]]`),
  ];
  const testsuite = {
    "@_name": name,
    "@_tests": assertions.length + 1,
    "@_failures": failures.length,
    "@_errors": broke ? 1 : 0,
    "@_time": (ms / 1000).toFixed(3),
    testcase: [
      ...assertions.map((it) => ({
        ...testCase(it.name),
        failure: it.error && { "@_message": it.error },
      })),
      {
        ...testCase("the run"),
        error: broke ? { "@_type": error.code, "@_message": error.message } : undefined,
        "system-out": output.join("\n"),
      },
    ],
  };
  const options = { ignoreAttributes: false, format: true, suppressBooleanAttributes: false };
  const declaration = { "@_version": "1.0", "@_encoding": "UTF-8" };
  const xml = new XMLBuilder(options).build({ "?xml": declaration, testsuites: { testsuite } });
  // XML has no way to write these, not even escaped.
  return xml.replace(/[^\t\n\r -\ufffd]/g, "\ufffd");
}

function describe({ name, args, result, error, ms = 0 }: TraceEntry): string {
  const outcome = error ? `failed: ${error}` : quote(result, 300);
  return `${name} ${quote(args ?? {}, 300)} (${Math.round(ms)} ms): ${outcome}`;
}
