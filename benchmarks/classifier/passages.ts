/** Examples from real packages. `passages.tsv` points at their passages, and holds none of their text. */
import { fileURLToPath } from "node:url";
import type { Passage } from "../../core/model/question.ts";
import { openPackage } from "../../core/package/open.ts";
import { sha256Hex } from "../../core/system/hash.ts";
import { Examination } from "../../criteria/assess.ts";
import { uniqueBy } from "../../criteria/facts/words.ts";
import { loadCorpus } from "../loading/corpus.ts";
import type { Label } from "../loading/labels.ts";
import type { Places } from "../loading/lay-out.ts";
import { readTableFile } from "../loading/table-file.ts";
import type { Session } from "../running/session.ts";
import type { Example } from "./examples.ts";

export interface Source {
  name: string;
  /** By criterion. */
  labels: ReadonlyMap<string, Pick<Label, "label" | "sure">>;
  passages: Passage[];
}

/** Their tuning packages are read. */
export const CORPORA: string[] = ["dev", "fresh-a", "fresh-b", "fresh-d", "fresh-e"];

/** Of a package's passages without a label, only the first so many count, so that no long manual outweighs the rest. */
const MAX_UNLABELLED = 200;

/** A package that fails the criterion has no passage that says yes to the question. */
const CRITERIA: Record<string, string> = {
  "hardware": "hardware-described",
  "run-time": "run-time",
  "quick-check": "smoke-test",
  "expected-result": "expected-outputs",
  "result-source": "results-mapping",
  "licence-terms": "licence",
  "run-step": "run-instructions",
};

export async function readSources({ mirror, cache }: Places, session: Session): Promise<Source[]> {
  const sources: Source[] = [];
  for (const pkg of loadCorpus({ corpus: CORPORA, split: "tuning", mirror, cache }).packages) {
    session.progress(`Reading ${pkg.name}`);
    const passages = await session.packageStep(
      pkg,
      { suite: "classifier", code: session.codeDigest },
      async (path) => (await Examination.of({ pkg: await openPackage(path), only: [] })).passages("docs"),
    );
    sources.push({ name: pkg.name, labels: pkg.labels, passages });
  }
  return sources;
}

/** `lost` counts the labelled passages that no source has. */
export function examplesIn(
  sources: readonly Source[],
  questions: readonly string[],
  table: string = fileURLToPath(new URL("passages.tsv", import.meta.url)),
): { examples: Example[]; lost: number } {
  const pointers = new Map(
    readTableFile(table, ["repo"]).rows.map(({ cells }) => [`${cells.repo} ${cells.hash}`, cells]),
  );
  const lost = new Set(pointers.values());
  const examples = sources.flatMap(({ name, labels, passages }) =>
    uniqueBy(passages, ({ text }) => text).flatMap((passage, at) => {
      const pointer = pointers.get(`${name} ${sha256Hex(passage.text).slice(0, 10)}`);
      if (pointer) lost.delete(pointer);
      return questions.flatMap((question): Example[] => {
        const given = ["yes", "no", "unsure"].find((column) => pointer?.[column]?.split(" ").includes(question));
        if (given === "unsure" || (!given && at >= MAX_UNLABELLED)) return [];
        const verdict = labels.get(CRITERIA[question] ?? "");
        const basis = given ? "labelled" : verdict?.label === "fail" && verdict.sure ? "implied" : "presumed";
        return [{ question, yes: given === "yes", basis, source: name, passage }];
      });
    })
  );
  return { examples, lost: lost.size };
}
