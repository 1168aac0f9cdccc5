/** Binds a source tree to the benchmark results that its code gave. */
import { sourceTreeFingerprint } from "../../agents/harness/source-tree.ts";
import type { BenchRun, Figure } from "../../core/model/bench/result.ts";
import { InputError } from "../../core/system/errors.ts";
import project from "../../package.json" with { type: "json" };
import { codeDigest, digestOfValue, PROJECT } from "./provenance.ts";

/** It is a stored format: add to it, and change nothing. */
export interface ReleaseManifest {
  schema_version: 1;
  version: string;
  /** As `reprojury fingerprint --source-tree` prints it. It leaves out `MANIFEST_PATH`. */
  source_fingerprint: string;
  code_digest: string;
  runs: (Pick<BenchRun, "run_id" | "suite" | "subject" | "machine"> & {
    results: { key: string; inputs: unknown; figures: Figure[] }[];
  })[];
  /** Of all the other fields. It shows an edit, but is no signature. */
  digest: string;
}

export const MANIFEST_PATH: string = `benchmarks/release-evidence-${project.version}.json`;

/** Takes the latest whole run of each kind that this very code made. `runs` are newest first. */
export function releaseManifest(runs: BenchRun[]): ReleaseManifest {
  const code_digest = codeDigest();
  const current = runs.filter((run) => run.code_digest === code_digest && !run.results.some(({ partial }) => partial));
  if (current.length === 0) {
    throw new InputError("No stored benchmark run was made by this code. Run the benchmarks first.");
  }
  const latest = [...Map.groupBy(current, ({ suite, subject }) => `${suite}: ${subject}`).values()].map(([run]) =>
    run!
  );
  const fields = {
    schema_version: 1 as const,
    version: project.version,
    source_fingerprint: sourceTreeFingerprint(PROJECT),
    code_digest,
    runs: latest.map(({ run_id, suite, subject, machine, results }) => (
      {
        run_id,
        suite,
        subject,
        machine,
        results: results.map(({ key, inputs, figures }) => ({ key, inputs, figures })),
      }
    )),
  };
  return { ...fields, digest: digestOfValue(fields) };
}

/** Empty if the manifest is whole, and is this source tree's. */
export function mismatchesOf({ digest, ...fields }: ReleaseManifest): string[] {
  return [
    digest !== digestOfValue(fields) && "The manifest was edited after it was made.",
    fields.code_digest !== codeDigest() && "The code that decides verdicts is not the one that was measured.",
    fields.source_fingerprint !== sourceTreeFingerprint(PROJECT) && "The source tree is not the one that was released.",
  ].filter((mismatch) => mismatch !== false);
}
