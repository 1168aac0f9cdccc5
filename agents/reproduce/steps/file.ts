/** The steps file, which a user edits and gives back. */
import { dump } from "js-yaml";
import * as z from "zod";
import { decodeText } from "../../../core/package/decode.ts";
import { MIB } from "../../../core/package/limits.ts";
import { infoOf } from "../../../core/sandbox/paths.ts";
import { fields, list, parseWith, text } from "../../../core/schema/fields.ts";
import { readYamlFile, SWITCH, VERSION } from "../../../core/schema/yaml-file.ts";
import { InputError } from "../../../core/system/errors.ts";
import { STEPS_HEADING } from "../../../core/system/own-output.ts";
import { isAbsolute, joinPath } from "../../../criteria/facts/paths.ts";
import type { GivenStep, PlannedStep } from "./types.ts";

const STEP = z.preprocess(
  (step) => typeof step === "string" ? { command: step } : step,
  fields({
    command: text(10_000, 1, "a command"),
    folder: text(1000).refine(
      (path) => !isAbsolute(path) && !/^\.\.(?:\/|$)/.test(joinPath(path)),
      "must lie in the package",
    ).default("."),
    skip: z.union([SWITCH, text(500)]).optional(),
  }),
);

const STEPS_FILE = z.preprocess(
  (file) => Array.isArray(file) ? { steps: file } : file,
  fields({ version: VERSION, steps: list(STEP, 300).refine((steps) => steps.length > 0, "must hold a step") }),
);

/** YAML or JSON, or else one command on each line. Throws `InputError`. */
export function readSteps(path: string): GivenStep[] {
  const parse = (value: unknown): GivenStep[] =>
    parseWith(STEPS_FILE, value).steps.map(({ skip, ...step }) => ({
      ...step,
      skip: skip === true ? "no reason is given" : skip || undefined,
    }));
  const info = infoOf(path);
  if (/\.(?:ya?ml|json)$/i.test(path) || !info?.isFile || info.size > MIB) return readYamlFile(path, parse);
  const lines = decodeText(Deno.readFileSync(path)).replace(/\\\r?\n/g, "").split(/\r\n?|\n/).map((line) => line.trim())
    .filter((line) => !/^(?:#|$)/.test(line));
  if (/^(?:-|[[{]|(?:version|steps):|$)/.test(lines[0] ?? "")) return readYamlFile(path, parse);
  let folder = ".";
  const steps = lines.flatMap((command) => {
    const [, to] = /^cd ["']?([^"';&|]+)["']?$/.exec(command) ?? [];
    if (to) folder = isAbsolute(to) ? to : joinPath(folder, to) || ".";
    return to ? [] : [{ command, folder }];
  });
  try {
    return parse(steps);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
  }
}

export function stepsText(steps: readonly PlannedStep[]): string {
  const items = steps.flatMap(({ command, folder, settings, obstacle }, index) => [
    ...settings.slice(steps[index - 1]?.settings.length ?? 0).map((command) => ({ command })),
    { command, folder, .../^(?:needs-gpu|skipped)$/.test(obstacle?.kind ?? "") && { skip: obstacle!.message } },
  ]);
  return `${STEPS_HEADING}\n# Each command runs in bash, in its folder. A step with \`skip\` is not attempted.\n` +
    dump({ version: 1, steps: items }, { lineWidth: -1 });
}
