/** Runs `reproduce`, and reads numbers from files in the confined process that opens outputs. */
import { join } from "node:path";
import type { ReproductionReport } from "../../../core/model/reproduction.ts";
import { removeTree } from "../../../core/sandbox/workspace.ts";
import { walk } from "../../../core/system/walk.ts";
import { Comparer, plainFile } from "../../reproduce/compare/process.ts";
import type { ReproduceRequest } from "../../reproduce/request.ts";
import { runReproduction } from "../../reproduce/run.ts";
import type { RunNumber } from "./task.ts";

/** A larger file is taken for data, unless it is a paper. */
const MAX_BYTES = 8 * 2 ** 20;

/** The numbers in what the steps wrote and printed. A shipped file that no step made anew gives none. */
export async function reproduceNumbers(
  request: ReproduceRequest,
): Promise<{ report: ReproductionReport; numbers: RunNumber[] }> {
  const scratch = Deno.makeTempDirSync({ prefix: "reprojury-" });
  try {
    const { report, bundle } = await runReproduction({ ...request, keepOutputs: join(scratch, "outputs") });
    await using reader = new Comparer([scratch], [], request.signal);
    const numbers: RunNumber[][] = [];
    for (const { path: file, status } of report.outputs) {
      const source = status !== "not-regenerated" && plainFile(join(scratch, "outputs"), file);
      if (!source || source.size > MAX_BYTES) continue;
      numbers.push((await reader.call("numbers", { name: file, source })).placed.map((it) => ({ ...it, file })));
    }
    const source = report.steps.map(({ log }) => log ? new TextDecoder().decode(bundle.bytes(log)) : "").join("\n");
    if (/\d/.test(source)) {
      numbers.push((await reader.call("numbers", { name: "", source })).placed.map((it) => ({ ...it, file: null })));
    }
    return { report, numbers: numbers.flat() };
  } finally {
    removeTree(scratch);
  }
}

/** Every value that can be read from the files in a folder without running them. */
export async function valuesShownIn(folder: string, signal?: AbortSignal): Promise<number[]> {
  await using reader = new Comparer([folder], [], signal);
  const shown: number[][] = [];
  for (const { path: name } of walk(folder)) {
    const source = plainFile(folder, name);
    if (!source || source.size > (/\.(?:pdf|docx|ipynb|html)$/i.test(name) ? 8 : 1) * MAX_BYTES) continue;
    shown.push((await reader.call("numbers", { name, source })).shown);
  }
  return shown.flat();
}
