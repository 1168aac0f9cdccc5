/** A reproduction, from its source to its stored evidence. The package's code runs only in the sandbox, on a copy. */
import { join, resolve } from "node:path";
import type { ReproductionReport } from "../../core/model/reproduction.ts";
import { findSandbox } from "../../core/sandbox/sandbox.ts";
import { PACKAGE_FOLDER } from "../../core/sandbox/workspace.ts";
import { Bundle } from "../../core/store/bundle.ts";
import { CheckStore } from "../check/check-store.ts";
import { locate } from "../check/locate.ts";
import { buildEnvironment } from "./build/build.ts";
import { compareRun, keepOutputs } from "./comparison.ts";
import { Execution, type Journal } from "./execution.ts";
import { writeHelpers } from "./launch.ts";
import { checkOptions } from "./options.ts";
import { prepare, previewOf } from "./prepare.ts";
import { type Happened, headingOf, readReproduction, sealReproduction } from "./record.ts";
import type { ReproduceRequest } from "./request.ts";
import { Scratch } from "./scratch.ts";
import { layOut } from "./shipped.ts";

/** Throws `InputError` for a source or an option that cannot be used, and where there is no sandbox. */
export async function runReproduction(
  request: ReproduceRequest,
): Promise<{ report: ReproductionReport; bundle: Bundle }> {
  const { caller = Deno.env.toObject(), allowNet: hosts = [], repair = true, buildOnly, signal, onProgress } = request;
  const [started, source] = [new Date(), locate(request.source, request.from)];
  checkOptions(request, source);
  using store = new CheckStore(source, request);
  const sandbox = await findSandbox(caller);
  const prepared = await prepare(source, request);
  const { survey, plan, bounds, main, paper } = prepared;
  await using proposer = request.model && paper
    ? await (await import("./compare/proposer.ts")).startProposer(request.model, caller.OLLAMA_HOST, signal)
    : undefined;
  request.confirm?.(previewOf(prepared, request));

  using scratch = new Scratch<Journal>([survey.digest, survey.steps, plan, bounds, hosts, repair, buildOnly], caller);
  const shipped = await layOut(main, survey, scratch.folder);
  const build = {
    ...{ sandbox, caller, repair, hosts, signal, retry: buildOnly },
    package: { folder: shipped, digest: survey.digest, target: PACKAGE_FOLDER },
    onProgress: (line: string) => onProgress?.(line),
  };
  const built = await buildEnvironment(plan, build);
  let happened: Happened = { survey, builds: [built, built] };
  if (built.environment && !buildOnly) {
    const confinement = { sandbox, bounds, hosts, signal, helpers: writeHelpers(join(scratch.folder, "helpers")) };
    const execution = await Execution.run({ ...request, survey, shipped, scratch, confinement, build }, plan, built);
    const compared = await compareRun(execution, paper?.content, proposer);
    if (proposer?.fault) prepared.notes.push(`${proposer.model} stopped proposing matches. ${proposer.fault}`);
    if (request.keepOutputs) keepOutputs(execution, resolve(request.from ?? "", request.keepOutputs));
    happened = { survey, builds: [built, execution.built], journal: execution.journal, compared };
  }

  const sealed = sealReproduction(
    headingOf(prepared, request, { started, label: store.label, sandbox: built.environment?.sandbox ?? sandbox }),
    happened,
  );
  const [bundle, failure] = [new Bundle(sealed), store.keep(sealed)];
  scratch.remove();
  const report = readReproduction(bundle);
  if (failure) report.notes.push(`The evidence was not stored. ${failure}`);
  return { report, bundle };
}
