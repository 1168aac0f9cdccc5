/** Compares what a run wrote with the shipped results and with the paper. It opens no output itself. */
import { type Claim, type ComparedOutput, type Pictures, PICTURES_ENTRY } from "../../../core/model/outputs.ts";
import { MIB } from "../../../core/package/limits.ts";
import { baseName } from "../../../core/package/names.ts";
import type { Paper } from "../../../core/paper/types.ts";
import { InputError } from "../../../core/system/errors.ts";
import { compareText } from "../../../core/system/hash.ts";
import { listOf } from "../../../core/system/words.ts";
import type { Comparison } from "./findings.ts";
import { numbersIn } from "./claims/printed-numbers.ts";
import { withoutDates } from "./incidentals.ts";
import { ColumnNoise } from "./noise.ts";
import { Comparer, plainFile } from "./process.ts";
import type { Proposer } from "./proposer.ts";

/** For all the pictures of one report. */
const MAX_PICTURE_BYTES = 16 * MIB;

/** A larger output is data, and is not searched for the paper's numbers. */
const MAX_SEARCHED_BYTES = 8 * MIB;
const NO_NUMBERS = /\.(?:png|jpe?g|npy|npz|py|pyc|r|do|sh|zip)$/i;

/** Paths start at the package's root, and have `/`. */
export interface RunToCompare {
  /** The folder of the package as it was shipped. */
  shipped: string;
  /** The shipped results that the run should have made. Any other file that it wrote over is compared too. */
  expected: readonly string[];
  /** Shipped files that may be results, which the authors moved from where the code writes them. */
  elsewhere?: readonly string[];
  /** The folder that holds what the run wrote. */
  produced: string;
  written: readonly string[];
  /** The same for a second run of the same steps. Without it, nothing is `within-noise`. */
  rerun?: string;
  /** Default: `written`. */
  rewritten?: readonly string[];
  /** What each step printed. Steps count from 1. */
  logs?: readonly { step: number; text: string }[];
  /** The same for the second run. */
  relogs?: RunToCompare["logs"];
  /** As `readPaper` gives it. */
  paper?: Paper;
  /** May propose where a number is that no label leads to. */
  proposer?: Proposer;
  /** Credentials found elsewhere in the package, to be masked wherever they stand. */
  knownValues?: readonly string[];
  signal?: AbortSignal;
}

export interface RunComparison {
  /** One for each shipped result and each file that the run wrote, by path. */
  outputs: ComparedOutput[];
  claims: Claim[];
  /** For the bundle. */
  entries: { [PICTURES_ENTRY]?: Pictures[] };
}

export async function compare(run: RunToCompare): Promise<RunComparison> {
  const folders = [run.shipped, run.produced, ...run.rerun ? [run.rerun] : []];
  await using comparer = new Comparer(folders, run.knownValues ?? [], run.signal);
  const written = run.written.filter((path) => plainFile(run.produced, path));
  const { outputs, pictures } = await compareOutputs({ ...run, written }, comparer);
  const claims = run.paper ? await findClaims({ ...run, written }, run.paper, comparer) : [];
  if (run.rerun && claims.some(({ status }) => status === "differs")) {
    const rewritten = (run.rewritten ?? written).filter((path) => plainFile(run.rerun!, path));
    excuseNoise(
      claims,
      await findClaims(
        { ...run, produced: run.rerun, written: rewritten, logs: run.relogs, proposer: undefined },
        run.paper!,
        comparer,
      ),
    );
  }
  // A figure that is nearly the paper's has no shipped copy to be judged by, or one that is no more right than itself.
  const doubtful = claims.filter(({ status, found, second_run }) =>
    status === "not-found" && found !== null && !second_run
  );
  for (const [path, own] of Map.groupBy(doubtful, ({ path }) => path!)) {
    const output = outputs.find((output) => (output.regenerated_as ?? output.path) === path)!;
    const [{ text, page, where = "" }] = own as [Claim];
    const numbers = (side: "reported" | "found"): string => listOf(own.map((claim) => claim[side]!));
    const doubt = `It looks like ${text.split(",")[0]} on page ${page} of the paper, but has ${
      numbers("found")
    } where that has ${numbers("reported")}.`;
    output.message = [output.message, doubt].filter(Boolean).join(" ");
    if (output.status !== "differs") output.status = "needs-a-look";
    if (pictures.some((pair) => pair.path === output.path)) continue;
    const regenerated = await comparer.call("picture", {
      name: path,
      file: plainFile(run.produced, path)!,
      figure: where,
    });
    pictures.push({ path: output.path, where, shipped: null, regenerated });
  }
  return { outputs, claims, entries: pictures.length > 0 ? { [PICTURES_ENTRY]: pictures } : {} };
}

/** A number that two runs give differently, and near the paper's, is neither confirmed nor refuted. */
function excuseNoise(claims: Claim[], again: Claim[]): void {
  const keyOf = ({ text, page, reported, where }: Claim): string => JSON.stringify([text, page, reported, where]);
  const repeats = new Map(again.map((claim) => [keyOf(claim), claim.found]));
  for (const claim of claims) {
    const repeat = claim.status === "differs" && repeats.get(keyOf(claim));
    if (!repeat) continue;
    const [reported, first, second] = [claim.reported, claim.found!, repeat].map((text) =>
      numbersIn(text)[0]?.value ?? NaN
    ) as [number, number, number];
    const isNoise = [1, 100, 0.01].some((scale) =>
      new ColumnNoise().judge(reported / scale, first, second, 0) !== "differs"
    );
    if (isNoise) Object.assign(claim, { status: "not-found", second_run: repeat });
  }
}

/** A file that brings the process down is left out, and the gathering starts again without it. */
async function findClaims(run: RunToCompare, { blocks, form }: Paper, comparer: Comparer): Promise<Claim[]> {
  const files = run.written.filter((path) => !NO_NUMBERS.test(path)).map((name) => ({
    name,
    source: plainFile(run.produced, name)!,
  }))
    .filter(({ source }) => source.size <= MAX_SEARCHED_BYTES).sort((a, b) => a.source.size - b.source.size);
  const logs = (run.logs ?? []).map(({ step, text }) => ({ name: `log of step ${step}`, source: text }));
  for (const output of [...logs, ...files]) {
    try {
      if (!await comparer.call("gather", output)) break;
    } catch (error) {
      if (run.signal?.aborted || typeof output.source === "string") throw error;
      return await findClaims(
        { ...run, written: run.written.filter((path) => path !== output.name) },
        run.paper!,
        comparer,
      );
    }
  }
  const { claims, open } = await comparer.call("claims", {
    paper: { blocks, form },
    wantsOptions: Boolean(run.proposer),
  });
  for (const { claim, options } of open) {
    const chosen = await run.proposer!.choose({
      ...claims[claim]!,
      labels: options.map(({ path, where }) => `${path}, ${where}`),
    });
    const option = options[chosen ?? -1];
    if (option?.status === "matches") claims[claim] = { ...option, proposed_by: run.proposer!.model };
  }
  return claims;
}

async function compareOutputs(
  run: RunToCompare,
  comparer: Comparer,
): Promise<{ outputs: ComparedOutput[]; pictures: Pictures[] }> {
  const { written } = run;
  const expected = [...new Set([...run.expected, ...written])].filter((path) => plainFile(run.shipped, path));
  const [partners, repeats] = [pairPaths(expected, written), pairPaths(written, run.rewritten ?? written)];
  const filed = filedElsewhere(run, new Set([...partners].flat()));
  for (const [path, partner] of filed) partners.set(path, partner);
  const paired = new Set(partners.values());
  const outputs = written.filter((path) => !paired.has(path)).map((path): ComparedOutput => ({ path, status: "new" }));
  const allPictures: Pictures[] = [];
  let room = MAX_PICTURE_BYTES;
  for (const path of new Set([...expected, ...filed.keys()])) {
    const partner = partners.get(path);
    if (partner === undefined) {
      outputs.push({ path, status: "not-regenerated" });
      continue;
    }
    const { pictures = [], ...output } = await comparer.call("compare", {
      name: path,
      shipped: plainFile(run.shipped, path)!,
      regenerated: plainFile(run.produced, partner)!,
      second: run.rerun && repeats.has(partner) ? plainFile(run.rerun, repeats.get(partner)!) : undefined,
    }).catch((error: unknown): Comparison => {
      run.signal?.throwIfAborted();
      const cause = error instanceof InputError ? error.message : "The comparison failed on this file.";
      return { status: "needs-a-look", message: `The bytes differ. ${cause}` };
    });
    if (filed.has(path)) {
      output.regenerated_as = partner;
      // Only the name says that it is the same result.
      if (output.status === "differs") output.status = "needs-a-look";
    } else if (partner !== path) {
      output.regenerated_as = partner;
      if (output.status === "identical") {
        Object.assign(output, { status: "equivalent", message: "The same but for the date in its name." });
      }
    }
    if (pictures.length > 0 && (room -= JSON.stringify(pictures).length) < 0) {
      output.message += " The report has no room for its pictures.";
    } else allPictures.push(...pictures.map((pair) => ({ path, ...pair })));
    outputs.push({ path, ...output });
  }
  return { outputs: outputs.sort((a, b) => compareText(a.path, b.path)), pictures: allPictures };
}

/** Authors often move a result to another folder by hand. It is known by a name that only one file on each side has. */
function filedElsewhere({ written, elsewhere = [] }: RunToCompare, paired: Set<string>): Map<string, string> {
  const [shipped, made] = [Map.groupBy(elsewhere, baseName), Map.groupBy(written, baseName)];
  return new Map([...made].flatMap(([name, [own, twin]]) => {
    const [other, second] = shipped.get(name) ?? [];
    return other && !twin && !second && !paired.has(own!) && !paired.has(other) ? [[other, own!] as const] : [];
  }));
}

/** By path, and else by path without dates. Of several dated copies, the last by name is taken for the latest. */
function pairPaths(own: readonly string[], others: readonly string[]): Map<string, string> {
  const same = new Set(own).intersection(new Set(others));
  const pairs = new Map([...same].map((path) => [path, path]));
  const rest = (paths: readonly string[]) =>
    Map.groupBy(paths.filter((path) => !same.has(path)).sort(compareText), withoutDates);
  const undated = rest(others);
  for (const [name, paths] of rest(own)) {
    for (const other of undated.get(name)?.toReversed().slice(0, paths.length) ?? []) pairs.set(paths.pop()!, other);
  }
  return pairs;
}
