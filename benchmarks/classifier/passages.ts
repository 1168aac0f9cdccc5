/** Examples from real packages. `passages.tsv` points at their passages, and holds none of their text. */
import { fileURLToPath } from "node:url";
import type { Passage } from "../../core/model/question.ts";
import { sha256Hex } from "../../core/system/hash.ts";
import { uniqueBy } from "../../criteria/facts/words.ts";
import type { Label } from "../loading/labels.ts";
import { readTableFile } from "../loading/table-file.ts";
import type { Example } from "./examples.ts";

/** The tuning packages of these have labelled passages. */
export const TRAINING_CORPORA = ["dev", "fresh-a", "fresh-b", "fresh-d", "fresh-e"];

export interface Documented {
  name: string;
  /** By criterion. */
  labels: ReadonlyMap<string, Pick<Label, "label" | "sure">>;
  passages: Passage[];
}

/** Of each package, from its README on, so that no long manual outweighs the rest. */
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

/** `lost` counts the labels whose passages are no longer split off as they were. */
export function examplesIn(
  packages: readonly Documented[],
  questions: readonly string[],
): { examples: Example[]; lost: number } {
  const { rows } = readTableFile(fileURLToPath(new URL("passages.tsv", import.meta.url)), ["repo"]);
  const pointers = new Map(rows.map(({ cells }) => [`${cells.repo} ${cells.hash}`, cells]));
  let lost = pointers.size;
  const examples = packages.flatMap(({ name, labels, passages }) =>
    uniqueBy(passages, ({ text }) => text).flatMap((passage, at) => {
      const pointer = pointers.get(`${name} ${sha256Hex(passage.text).slice(0, 10)}`);
      if (pointer) lost--;
      return questions.flatMap((question): Example[] => {
        const given = ["yes", "no", "unsure"].find((column) => pointer?.[column]?.split(" ").includes(question));
        if (given === "unsure" || (!given && at >= MAX_UNLABELLED)) return [];
        const verdict = labels.get(CRITERIA[question] ?? "");
        const basis = given ? "labelled" : verdict?.label === "fail" && verdict.sure ? "implied" : "presumed";
        return [{ question, yes: given === "yes", basis, source: name, passage }];
      });
    })
  );
  return { examples, lost };
}
