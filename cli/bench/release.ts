import { join } from "node:path";
import type { Command } from "commander";
import { PROJECT } from "../../benchmarks/running/provenance.ts";
import {
  MANIFEST_PATH,
  mismatchesOf,
  type ReleaseManifest,
  releaseManifest,
} from "../../benchmarks/running/release.ts";
import { BENCH, loadRun } from "../../benchmarks/running/stored-runs.ts";
import { InputError, messageOf } from "../../core/system/errors.ts";
import { writeOutput } from "../../core/system/output-file.ts";
import { jsonText, terminalText } from "../../reports/escape.ts";
import { plural } from "../../reports/wording.ts";
import { existingStore, EXIT_VERIFICATION_FAILED } from "../evidence/existing-store.ts";
import { print } from "../output/print.ts";
import { callerPath } from "../options/paths.ts";
import { examples } from "../terminal/program.ts";
import { outputPath } from "../output/report.ts";
import { addStoreOption, type StoreOption } from "../options/store.ts";

export function register(program: Command): void {
  const command = program.command("release")
    .description("bind this source tree's fingerprint to the stored results of its code")
    .argument("[file]", `the manifest (default: ${MANIFEST_PATH})`)
    .option("--verify", "check the manifest against this source tree, and write nothing");
  addStoreOption(command).addHelpText("after", examples("deno task bench release --verify")).action(release);
}

function release(file: string | undefined, options: StoreOption & { verify?: boolean }): void {
  const path = file === undefined ? join(PROJECT, MANIFEST_PATH) : callerPath(file);
  if (options.verify) {
    const mismatches = mismatchesOf(readManifest(path));
    if (mismatches.length > 0) Deno.exitCode = EXIT_VERIFICATION_FAILED;
    return print(`${mismatches.join("\n") || "The manifest is whole, and is that of this source tree."}\n`);
  }
  outputPath(path, options, { kind: "benchmark", reads: [{ path: PROJECT, role: "the source tree" }], flag: "name" });
  using store = existingStore(options);
  const manifest = releaseManifest(store.list({ kind: BENCH }).map(({ digest }) => loadRun(store, digest)));
  writeOutput(path, jsonText(manifest));
  print(`Bound ${plural(manifest.runs.length, "run")} to ${manifest.source_fingerprint}, in ${terminalText(path)}\n`);
}

function readManifest(path: string): ReleaseManifest {
  try {
    return { ...JSON.parse(Deno.readTextFileSync(path)) };
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${messageOf(error)}. Make it with \`deno task bench release\`.`);
  }
}
