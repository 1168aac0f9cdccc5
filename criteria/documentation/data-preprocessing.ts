import { type ArtifactCriterion, type Conclusion, fail, notApplicable, pass } from "../detector.ts";
import { BY_WORDING, mayNotCover } from "../doubts.ts";
import { callsLike, commandsLike } from "../facts/code/code.ts";
import { isReadme } from "../facts/docs/docs.ts";
import { phraseOf, readingOf } from "../facts/docs/sentences.ts";
import { phrases } from "../facts/text/word-lists.ts";
import { objectionTo } from "../facts/text/stance.ts";
import type { Facts } from "../facts/facts.ts";
import { baseName, extensionOf, spacedWords } from "../../core/package/names.ts";
import { stemOf, UNKNOWN } from "../facts/paths.ts";
import { DATA_ENDINGS } from "../facts/roles.ts";
import type { Entry } from "../facts/tree.ts";
import { listOf, uniqueBy } from "../facts/words.ts";
import { maySameFile } from "../facts/code/accesses.ts";
import { saidOfData, touchedBy } from "../readings.ts";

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
  rests_on: ["docs", "code", "data"],
  detect,
  advise: ({ docs }) =>
    `Ship the script that turns the raw data into the analysis data, or list its filters and transformations in ${docs.readmeName}.`,
};

const DERIVED = phrases(`
  clean, cleaned, final, merged, processed, preprocessed, filtered, combined, derived, recoded, aggregate, aggregated,
  tidy, analysis data, analysis sample, analysis file, harmonised, harmonized, imputed, interpolated, normalised,
  normalized`);
const SAID_TO_BE_DERIVED = phrases(`
  cleaned, coded, labelled, labeled, annotated, merged, processed, preprocessed, filtered, derived, aggregated,
  calculated, computed, selected, converted, transformed, anonymised, anonymized`);
const TRANSFORMS =
  /(?:^|[.:])(?:dropna|fillna|drop_duplicates|merge|groupby|melt|pivot\w*|filter|mutate|subset|(?:left|inner|full)_join|na\.omit|drop_na|group_by|aggregate|recode|fit_transform|Compose|preprocess\w*|tokenize|resample|clean\w*)$/;
const PREPARES_DATA = /\b(?:clean|prep|process|build|merge|extract|convert|filter|wrangl|pars|make data|create data)/;
const LOADS_DATA = /\b(?:data|datasets?|load\w*)\b/;
const STEP = phrases(`
  removed, excluded, filtered, dropped, discarded, kept, retained, merged, joined, translated, converted, normalised,
  normalized, aggregated, averaged, filled, imputed, interpolated, recoded, we remove, we exclude, we drop, we keep, we merge, we filter, threw out,
  left out, inclusion criteria, exclusion criteria, selection criteria`);
/** What makes a step a rule that can be followed. */
const RULE = phrases(
  "if, that, with, who, whose, when, where, than, by, using, below, above, under, over, without, only",
);

/** Each is compared with all that the code writes. No verdict on derived files is settled, so none claims the rest. */
const MAX_DERIVED = 3000;

function detect(facts: Facts): Conclusion {
  const { data, code, docs, accesses, study } = facts;
  const writes = accesses.filter(({ kind }) => kind === "write");
  const reads = accesses.filter(({ kind }) => kind === "read");
  const readNames = new Set(reads.map(({ path }) => baseName(path).toLowerCase()));
  // What one step writes and another reads is derived data with its recipe.
  const stages = writes.filter(({ path }) =>
    DATA_ENDINGS.has(extensionOf(path)) && readNames.has(baseName(path).toLowerCase())
  );
  const derived = data.files.values().filter(({ path, traits }) =>
    (traits.data || !traits.results) && DERIVED.test(spacedWords(path))
  ).take(MAX_DERIVED).toArray();
  const orphans = unwrittenAmong(derived, facts);
  // What a consent form or a slide says of data is no account of the package.
  const within = docs.guides.filter(({ entry }) => entry.file.form !== "document" || isReadme(entry));
  const written = facts.sentences.ask(
    "data-preparation",
    docs.find(STEP, { within }).map((hit) => {
      const phrase = phraseOf(hit);
      const hasRule = /criteria/i.test(phrase.text) || RULE.test(phrase.after.slice(0, 90));
      return readingOf(hit, objectionTo(phrase) ?? (hasRule ? undefined : "gives no rule"));
    }),
  );
  const steps = written.places;
  const scripts = code.sources.filter(({ language }) =>
    /^(?:Python|R|Stata|MATLAB|Julia|shell|SAS|SQL)$/.test(language)
  );
  const preparers = code.sources.filter(({ entry }) => PREPARES_DATA.test(spacedWords(entry.path)))
    .flatMap(({ entry }) => writes.find((write) => write.entry === entry) ?? []);
  const isRead = touchedBy(reads);
  const isNamedInSteps = steps.some(({ passage, heading }) =>
    /clean|process|prepar/i.test(heading) || orphans.slice(0, 50).some(({ name }) => passage.text.includes(name))
  );
  const inputs = orphans.filter(({ name }) => isRead(name));
  if (
    orphans.length * 2 > derived.length && steps.length < 2 && !isNamedInSteps && !written.isSure &&
    (inputs.length > 0 || preparers.length === 0)
  ) {
    const [first = orphans[0]!] = inputs;
    return fail({
      doubts: ["only its name says that it is derived, and code may write it under a computed name"],
      // Numbered files of one name are one dataset.
      problems: uniqueBy([...inputs, ...orphans], ({ path }) => path.replace(/\d+/g, "")).map((entry) => ({
        kind: "untraced-data",
        subject: "",
        place: { entry },
        message: "is named as derived data, but no script writes it and no steps explain it",
        fix:
          `Ship the script that writes it, or list in ${docs.readmeName} the filters and transformations that produced it.`,
        certain: false,
      })),
      headline: "is named as derived data, but no script writes it and no steps explain it",
      reason: `${
        listOf((inputs.length > 0 ? inputs : orphans).map(({ path }) => path), 3)
      }: named as cleaned, merged or final, yet no code writes such a file and the docs give no steps.`,
      suggestion:
        `Ship the script that writes ${first.path}, or list in ${docs.readmeName} the filters and transformations that produced it.`,
      places: [{ entry: first }, ...reads.filter(({ path }) => maySameFile(path, first.name)).slice(0, 1), ...steps],
    });
  }
  const inCode = [
    ...stages.slice(0, 1),
    ...preparers.slice(0, 2),
    ...callsLike(scripts, TRANSFORMS).slice(0, 2),
    ...commandsLike(scripts, /^(?:merge|collapse|reshape|recode|(?:keep|drop) if)\b/).slice(0, 2),
    ...scripts.filter(({ entry, definitions }) => definitions.length > 0 && LOADS_DATA.test(spacedWords(entry.name)))
      .slice(0, 1).map(({ entry, definitions }) => ({ entry, line: definitions[0]!.line })),
  ];
  const usesData = data.files.length > 0 || reads.length > 0 || accesses.some(({ kind }) => kind === "fetch");
  const context = [...saidOfData(docs), ...data.samples];
  if (usesData && inCode.length + (data.files.length > 0 ? steps.length : 0) > 0) {
    return pass({
      doubts: [mayNotCover("derived file")],
      headline: "prepares the data; check that every derived file has such a step",
      reason: inCode.length > 0
        ? `The data are prepared in code, as in ${listOf(inCode.slice(0, 2).map(({ entry }) => entry.path))}.`
        : "The docs give the steps that derived the data.",
      places: [...inCode.slice(0, 3), ...steps.slice(0, 2), ...context],
    });
  }
  const [said] = data.files.length > 0 ? docs.find(SAID_TO_BE_DERIVED, { within }) : [];
  if (said) {
    return fail({
      doubts: [BY_WORDING],
      headline: `speaks of ${said.match[0].toLowerCase()} data, but no script or written steps produce them`,
      reason:
        `${said.entry.path} speaks of derived data. No code prepares the shipped tables, and the docs give no steps.`,
      places: [said, ...context],
    });
  }
  return notApplicable("Nothing indicates cleaned, filtered or merged data.", {
    doubts: [(usesData || study.hasCode || docs.guides.length > 0) && "data may be derived without being called so"],
    places: context,
  });
}

/** The files that no code seems to write. */
function unwrittenAmong(files: readonly Entry[], { accesses, code }: Facts): Entry[] {
  const isWritten = touchedBy(accesses.filter(({ kind }) => kind === "write"));
  // A script that names the file but is not seen to read it may write it through a helper.
  const byScript = Map.groupBy(accesses, ({ entry }) => entry);
  const helpers = code.sources.flatMap(({ entry, strings }) => {
    const { read = [], write = [] } = Object.groupBy(byScript.get(entry) ?? [], ({ kind }) => kind);
    return write.some(({ path }) => path.endsWith(UNKNOWN))
      ? [{ names: strings.map(({ text }) => text).join("\n"), reads: touchedBy(read) }]
      : [];
  });
  return files.filter(({ name }) =>
    !isWritten(name) && !helpers.some(({ names, reads }) => names.includes(stemOf(name)) && !reads(name))
  );
}
