/** What `batch --reproduce` and `worker --reproduce` settle before any package's code runs. */
import type { Batch } from "../../agents/committee/batch.ts";
import type { RunGrants } from "../../agents/committee/reproducing.ts";
import { checkRunOptions } from "../../agents/reproduce/options.ts";
import { boundsWith, boundText } from "../../core/sandbox/bounds.ts";
import { findSandbox } from "../../core/sandbox/sandbox.ts";
import { InputError } from "../../core/system/errors.ts";
import { listOf } from "../../core/system/words.ts";
import { plural } from "../../reports/wording.ts";
import { callerPath } from "../options/paths.ts";
import type { RunFlags } from "../options/running.ts";
import { ask, printNote } from "../output/print.ts";

const GRANT_FLAGS = { allowNet: "--allow-net", stata: "--stata", matlab: "--matlab", octave: "--octave" };
const BOUND_FLAGS = {
  stepTimeout: "--step-timeout",
  maxMemory: "--max-memory",
  maxDisk: "--max-disk",
  maxProcesses: "--max-processes",
};

/** Undefined without `--reproduce`. Throws `InputError` if this machine is to run the code, and has no sandbox. */
export async function grantsOf(
  options: RunFlags & { reproduce?: boolean },
  { runsHere }: { runsHere: boolean },
): Promise<RunGrants | undefined> {
  const given = (flags: Record<string, string>): string | undefined =>
    Object.entries(flags).find(([name]) => options[name as keyof RunFlags] !== undefined)?.[1];
  const [grant, bound] = [given(GRANT_FLAGS), given(BOUND_FLAGS)];
  if (!options.reproduce) {
    if (grant ?? bound) throw new InputError(`${grant ?? bound} has no effect without --reproduce.`);
    return undefined;
  }
  if (grant && !runsHere) throw new InputError(`Permissions never travel. Give ${grant} to each \`reprojury worker\`.`);
  const { stepTimeout, maxMemory, maxDisk, maxProcesses, allowNet, stata, matlab, octave } = options;
  const grants = {
    ...{ timeoutSeconds: stepTimeout, maxMemoryBytes: maxMemory, maxDiskBytes: maxDisk, maxProcesses },
    ...{ allowNet, stata: stata && callerPath(stata), matlab: matlab && callerPath(matlab), octave },
  };
  checkRunOptions(grants);
  if (runsHere) await findSandbox();
  return grants;
}

/** Asks once for all, and before the checks, so that the batch can then be left alone. */
export function confirmRuns({ submissions, queue, reproduce }: Batch, { yes }: { yes?: boolean }): void {
  const { timeoutSeconds: seconds, maxMemoryBytes: memoryBytes, allowNet = [] } = reproduce!;
  const bounds = boundsWith({ seconds, memoryBytes });
  const network = allowNet.length > 0 ? `no host but ${listOf(allowNet, 20)}` : "no network";
  const where = queue === undefined
    ? `on this machine, in a sandbox with ${network} and none of your files. Each step may use ` +
      `${boundText("time", bounds)} and ${boundText("memory", bounds)}`
    : "in the sandboxes of the workers that allow it";
  printNote(
    `The code of ${plural(submissions.length, "submission")} will run ${where}. The registries learn the names of ` +
      "their dependencies. To read the steps first, leave out --reproduce: each report lists them.",
  );
  if (yes) return;
  if (!Deno.stdin.isTerminal() || !Deno.stderr.isTerminal()) {
    throw new InputError("Nothing was run, as there is no terminal to ask at. Give --yes to go ahead.");
  }
  if (!/^y(?:es)?$/i.test(ask("Go ahead? [y/N]") ?? "")) throw new InputError("Nothing was run.");
}
