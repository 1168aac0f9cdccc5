import { dirname, join } from "node:path";
import type { Paper } from "../../core/paper/types.ts";
import { listOf } from "../../core/system/words.ts";
import { compare, type RunComparison } from "./compare/compare.ts";
import { plainFile } from "./compare/process.ts";
import type { Proposer } from "./compare/proposer.ts";
import { librariesLeftOut } from "./diagnosis/logs.ts";
import type { Execution } from "./execution.ts";
import { expectedOf } from "./outcome.ts";

export interface Compared extends RunComparison {
  /** The results that steps which ended well were to write. */
  promised: string[];
}

/** Compares a run with the shipped results and the paper. Where they differ, a second run tells the package's own noise. */
export async function compareRun(
  execution: Execution,
  paper: Paper | undefined,
  proposer?: Proposer,
): Promise<Compared> {
  const { journal: { finished }, copy, context: { survey, shipped, confinement: { signal }, onProgress } } = execution;
  const { expected, promised } = expectedOf(survey, finished);
  // A file that a step could not write without its shipped copy is not made anew.
  const made = new Set(finished.flatMap(({ wrote, needed }) => wrote.filter((path) => !needed.includes(path))));
  // Nor is a script that a step edits a result.
  const scripts = new Set(finished.flatMap(({ step }) => step.scripts).filter((path) => !path.endsWith(".ipynb")));
  const written = [...made.difference(scripts)];
  const run = {
    shipped,
    expected,
    elsewhere: survey.movable.filter((path) => plainFile(shipped, path)),
    produced: copy.root,
    written,
    logs: finished.flatMap(({ log }, index) => log ? { step: index + 1, text: log } : []),
    paper: finished.some(({ log }) => log !== undefined) ? paper : undefined,
    proposer,
    knownValues: survey.secrets,
    signal,
  };
  onProgress?.("Comparing");
  const first = await compare(run);
  const open = [...first.outputs, ...first.claims].filter(({ status }) =>
    status === "differs" || status === "needs-a-look"
  );
  const lastOf = (path = ""): number =>
    finished.findLastIndex(({ wrote }) => wrote.includes(path)) + 1 || finished.length;
  const count = Math.max(0, ...open.map((item) => lastOf("regenerated_as" in item ? item.regenerated_as : item.path)));
  const second = count > 0 ? await execution.replay("second", count, "Running again to measure noise") : undefined;
  const compared = second
    ? await compare({ ...run, rerun: second.copy.root, rewritten: second.wrote, relogs: second.logs })
    : first;
  for (const [index, { log = "", wrote }] of finished.entries()) {
    const absent = listOf(librariesLeftOut(log));
    if (!absent) continue;
    // A library changes what others do by being loaded, as lmerTest does.
    const isOwn = (path?: string | null): boolean => wrote.includes(path!) || path === `log of step ${index + 1}`;
    for (const output of compared.outputs) {
      if (output.status !== "differs" || !isOwn(output.regenerated_as ?? output.path)) continue;
      output.status = "needs-a-look";
      output.message += ` It was made without ${absent}, which could not be installed here.`;
    }
    for (const claim of compared.claims) {
      if (claim.status === "differs" && isOwn(claim.path)) claim.status = "not-found";
    }
  }
  const listed = new Set(compared.outputs.flatMap(({ path, regenerated_as }) => [path, regenerated_as]));
  const unmade = survey.manifest.filter((path) => !listed.has(path)).map((path) => ({
    path,
    status: "not-regenerated" as const,
  }));
  return { ...compared, outputs: [...compared.outputs, ...unmade], promised };
}

/** Copies what the steps wrote, as plain files that cannot be started. */
export function keepOutputs({ journal, copy }: Execution, folder: string): void {
  for (const path of new Set(journal.finished.flatMap(({ wrote }) => wrote))) {
    const file = copy.workspace.fileAt(path);
    if (!file) continue;
    Deno.mkdirSync(dirname(join(folder, path)), { recursive: true });
    Deno.copyFileSync(file, join(folder, path));
    Deno.chmodSync(join(folder, path), 0o644);
  }
}
