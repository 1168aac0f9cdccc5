import { type ArtifactCriterion, type Conclusion, fail, notApplicable, pass } from "../detector.ts";
import { callsLike, commandsLike } from "../facts/code/code.ts";
import type { Facts } from "../facts/facts.ts";
import { stemOf } from "../facts/paths.ts";
import { anyOf, listOf, spacedWords } from "../facts/words.ts";
import { maySameFile } from "../facts/workflow/accesses.ts";

export const dataPreprocessing: ArtifactCriterion = {
  id: "data-preprocessing",
  topic: "Documentation",
  subtopic: "Data",
  scope: "artifact",
  question: "Can the path from raw data to analysis data be retraced?",
  additional_information: "Derived data are those cleaned, filtered, merged or recoded from other data.",
  input_needed:
    "Names of shipped datasets, the files that the code writes, transformations in code, and written steps.",
  detection_strategy:
    "Find datasets whose names or descriptions mark them as derived, and look for the code that writes each or " +
    "the steps that describe it.",
  success_failure_conditions: {
    applies: "Not applicable when nothing indicates cleaned, filtered, merged or otherwise derived data.",
    pass:
      "Each derived dataset has code that produces it (inline in the analysis counts), or written steps giving the " +
      "filters and transformations applied.",
    fail: 'A "cleaned" or "final" file that nothing writes or explains; "outliers were removed" with no rule. Absent ' +
      "raw inputs belong to raw-data.",
  },
  sources: ["dcas", "aaai", "pineau", "eurosys"],
  detect,
  advise: ({ docs }) =>
    `Ship the script that turns the raw data into the analysis data, or list its filters and transformations in ${docs.readmeName}.`,
};

const DERIVED =
  /\b(?:clean(?:ed)?|final|merged|(?:pre ?)?processed|filtered|combined|derived|recoded|aggregated?|tidy|analysis (?:data|sample|file)|harmoni[sz]ed|imputed|normali[sz]ed)\b/;
const TRANSFORMS =
  /(?:^|[.:])(?:dropna|fillna|drop_duplicates|merge|groupby|melt|pivot\w*|filter|mutate|subset|(?:left|inner|full)_join|na\.omit|drop_na|group_by|aggregate|recode|fit_transform|Normalize|preprocess\w*|tokenize|resample|clean\w*)$/;
const WRITTEN_STEPS = anyOf(
  /\b(?:removed|excluded|filtered|dropped|discarded|kept|retained|merged|translated|converted|normali[sz]ed|aggregated|recoded)\b.{0,80}\b(?:if|that|with|whose|when|where|than|by|using|below|above|without)\b/,
  /\b(?:inclusion|exclusion|selection) criteria\b/,
);

function detect({ data, code, docs, accesses, study }: Facts): Conclusion {
  const writes = accesses.filter(({ kind }) => kind === "write");
  const reads = accesses.filter(({ kind }) => kind === "read");
  const derived = data.files.slice(0, 3000).filter(({ path, traits }) =>
    DERIVED.test(spacedWords(path)) && (traits.data || !traits.results)
  );
  const orphans = derived.filter(({ name }) =>
    !writes.some(({ path }) => maySameFile(path, name)) &&
    // A script that names the file but is not seen to read it may write it through a helper.
    !code.sources.some(({ entry, strings }) =>
      strings.some(({ text }) => text.includes(stemOf(name))) &&
      writes.some((write) => write.entry === entry && write.path.endsWith("*")) &&
      !reads.some((read) => read.entry === entry && maySameFile(read.path, name))
    )
  );
  const steps = docs.find(WRITTEN_STEPS);
  const preparers = code.sources.filter(({ entry }) =>
    /\b(?:clean|prep|process|build|merge|extract|convert|filter|wrangl|make data|create data|dataset tool)/.test(
      spacedWords(entry.path),
    ) && writes.some((write) => write.entry === entry)
  );
  const inputs = orphans.filter(({ name }) => reads.some(({ path }) => maySameFile(path, name)));
  if (orphans.length * 2 > derived.length && steps.length < 2 && (inputs.length > 0 || preparers.length === 0)) {
    const [first = orphans[0]!] = inputs;
    return fail({
      settled: false,
      headline: "is named as derived data, but no script writes it and no steps explain it",
      reason: `${
        listOf((inputs.length > 0 ? inputs : orphans).map(({ path }) => path), 3)
      }: named as cleaned, merged or final, yet no code writes such a file and the docs give no steps.`,
      suggestion:
        `Ship the script that writes ${first.path}, or list in ${docs.readmeName} the filters and transformations that produced it.`,
      places: [{ entry: first }, ...reads.filter(({ path }) => maySameFile(path, first.name)).slice(0, 1), ...steps],
    });
  }
  const transforms = [
    ...callsLike(code.sources, TRANSFORMS),
    ...commandsLike(code.sources, /^(?:merge|collapse|reshape|recode|(?:keep|drop) if)\b/),
  ];
  const usesData = data.files.length > 0 || study.readsData.length > 0;
  const evidence = [
    ...preparers.slice(0, 2).map(({ entry }) => writes.find((write) => write.entry === entry)!),
    ...transforms.slice(0, 2),
    ...steps.slice(0, 2),
  ];
  if (!usesData || evidence.length === 0) {
    return notApplicable("Nothing indicates cleaned, filtered or merged data.", {
      settled: !usesData && !study.hasCode,
      places: data.files.slice(0, 3).map((entry) => ({ entry })),
    });
  }
  return pass({
    settled: false,
    headline: "prepares the data; check that every derived file has such a step",
    reason: preparers.length + transforms.length > 0
      ? `The data are prepared in code, as in ${listOf(evidence.slice(0, 2).map(({ entry }) => entry.path))}.`
      : "The docs give the steps that derived the data.",
    places: evidence,
  });
}
