/** Changes real shipped outputs, and counts what the comparison of `reproduce` catches and what it flags in vain. */
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { compareBytes } from "../../agents/reproduce/compare/file.ts";
import type { SuiteResult } from "../../core/model/bench/result.ts";
import { MIB } from "../../core/package/limits.ts";
import { extensionOf } from "../../core/package/names.ts";
import { InputError } from "../../core/system/errors.ts";
import { sha256Hex } from "../../core/system/hash.ts";
import { rateOf } from "../accuracy/scores.ts";
import type { Corpus } from "../loading/corpus.ts";
import { rateFigure, textColumns } from "../running/figures.ts";
import type { Session } from "../running/session.ts";
import { type Change, changeNumber, type Draw, HARMLESS } from "./changes.ts";
import { shippedOutputs } from "./shipped.ts";

const FORMATS = /\.(?:csv|tsv|txt|log|out|tex|md|json|ipynb)$/;
const MAX_BYTES = 2 * MIB;
const MAX_DRAWS = 500;

type Trial = { package: string; path: string; kind: string; what: string; status: string };

export async function measureOutputs(
  corpus: Corpus,
  session: Session,
  { seed, trials }: { seed: number; trials: number },
): Promise<SuiteResult> {
  const packages: { name: string; folder: string; paths: string[] }[] = [];
  for (const pkg of corpus.packages) {
    session.progress(`Listing the outputs of ${corpus.totalsOnly ? "a package" : pkg.name}`);
    const folder = await pkg.locate();
    const paths = shippedOutputs(folder).filter(({ path, size }) => FORMATS.test(path) && size <= MAX_BYTES).map((
      { path },
    ) => path);
    if (paths.length > 0) packages.push({ name: pkg.name, folder, paths });
  }
  let drawn = 0;
  const draw: Draw = (bound) => parseInt(sha256Hex(`${seed} ${drawn++}`).slice(0, 12), 16) % bound;
  /** A package is drawn first, so that one with thousands of logs counts no more than another. */
  const trial = async (kind: string, change: Change): Promise<Trial> => {
    for (let attempt = 0; attempt < MAX_DRAWS && packages.length > 0; attempt++) {
      const { name, folder, paths } = packages[draw(packages.length)]!;
      const path = paths[draw(paths.length)]!;
      const shipped = Deno.readFileSync(join(folder, path));
      const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(shipped);
      const isWhole = !/[\0\uFFFD]|^version https:/.test(text);
      const changed = isWhole ? change(text, extensionOf(path), draw) : undefined;
      if (!changed || changed.text === text) continue;
      const { status } = await compareBytes(path, shipped, Buffer.from(changed.text));
      return { package: name, path, kind, what: changed.what, status };
    }
    throw new InputError(`${corpus.name} ships no output in which to change ${kind}. Give more packages.`);
  };
  const [wrong, harmless]: [Trial[], Trial[]] = [[], []];
  const kinds = Object.entries(HARMLESS);
  for (let at = 0; at < trials; at++) {
    session.progress(`Change ${at + 1} of ${trials}`);
    wrong.push(await trial("a number", changeNumber));
    harmless.push(await trial(...kinds[at % kinds.length]!));
  }
  const isFlagged = ({ status }: Trial): boolean => status === "differs" || status === "needs-a-look";
  const used = new Set([...wrong, ...harmless].map((trial) => trial.package));
  return {
    key: "outputs",
    title: `Changes to the outputs of ${used.size} packages`,
    figures: [
      rateFigure("caught", "Changed numbers caught", rateOf(wrong, isFlagged), 0.98),
      rateFigure("differs", "Changed numbers called `differs`", rateOf(wrong, ({ status }) => status === "differs")),
      { ...rateFigure("flagged", "Harmless changes flagged", rateOf(harmless, isFlagged), 0.02), better: "lower" },
    ],
    tables: corpus.totalsOnly ? [] : [{
      key: "faults",
      title: "Missed, or flagged in vain",
      columns: textColumns({ package: "Package", path: "File", what: "Change", status: "Status" }),
      rows: [...wrong.filter((trial) => !isFlagged(trial)), ...harmless.filter(isFlagged)],
      layout: "records",
    }],
    charts: [],
    notes: [
      "Caught and flagged mean `differs` or `needs-a-look`. A changed timing or date counts as missed. No package was run.",
    ],
    inputs: { ...corpus.inputs, seeds: [seed] },
  };
}
