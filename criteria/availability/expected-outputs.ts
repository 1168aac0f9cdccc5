import { isMachinePath } from "../facts/dry-run/machine-paths.ts";
import { baseName, spacedWords } from "../../core/package/names.ts";
import { type ArtifactCriterion, type Conclusion, NO_ANALYSIS, NO_CODE, notApplicable, pass } from "../detector.ts";
import type { Docs } from "../facts/docs/docs.ts";
import { NUMBERED_RESULT, NUMBERED_RESULT_NAME, resultsNamedIn } from "../facts/docs/results.ts";
import { type DocSentence, phraseOf, readingOf } from "../facts/docs/sentences.ts";
import type { Facts } from "../facts/facts.ts";
import { stemOf } from "../facts/paths.ts";
import type { Reading } from "../facts/text/sentences.ts";
import { objectionTo } from "../facts/text/stance.ts";
import { phrases } from "../facts/text/word-lists.ts";
import type { Place } from "../facts/tree.ts";
import { counted, listOf } from "../facts/words.ts";
import { touchedBy, withoutAddresses } from "../readings.ts";
import { unsaid } from "../unsaid.ts";

export const expectedOutputs: ArtifactCriterion = {
  id: "expected-outputs",
  topic: "Data and Artifact Availability",
  subtopic: "Reproducibility Support",
  scope: "artifact",
  question: "Is there a reference against which a rerun's final results can be compared?",
  additional_information: "A rerun proves little unless there is something to compare it with.",
  input_needed: "Shipped figures and tables, saved notebook outputs, and values or paper results named in the docs.",
  detection_strategy:
    "Look for final results among the files and notebook outputs, then for reference values in the docs.",
  success_failure_conditions: {
    applies: "Not applicable when there is no analysis or experiment code.",
    pass:
      "The authors' final tables, figures or numbers are shipped as files, saved notebook outputs or values in the " +
      "docs; or the docs name the paper table or figure the output should match.",
    fail: "Only the output location is given; empty results folders; only unaggregated records or smoke-test output.",
  },
  sources: ["sigsoft-ae", "pwc", "eurosys"],
  rests_on: ["docs", "files"],
  fixed_by: "Expected outputs",
  detect,
  advise: ({ docs, accesses }) => {
    const outputs = accesses.filter(({ kind, path }) => kind === "write" && /^[^*]+\.(?:pdf|png|svg|tex)$/.test(path))
      .map(({ path }) => isMachinePath(path) ? baseName(path) : path);
    return `Ship your own final figures and tables${
      outputs.length > 0 ? ` (${listOf(outputs, 2)})` : ""
    } in a folder such as expected/, or say in ${docs.readmeName} which figure or table of the paper each output should match.`;
  },
};

const ILLUSTRATION = phrases(`
  logo, icon, banner, overview, architecture, framework, teaser, pipeline, workflow, diagram, screenshot, model, method,
  approach, static, assets`);
const MEASURE = phrases(`
  accuracy, acc, precision, recall, f1, f score, auc, bleu, rouge, fid, map, rmse, mse, mae, error, speed up, speedup,
  perplexity, score, scores, result, results, coefficient, estimate, slope, correlation, effect, loss`);
const EXPECTS = phrases(`
  should get, should see, should obtain, should be, should print, should land, should come, should match, should give,
  should read, should reach, should report, should find, should show, should end, will see, will get, you get, we got,
  we get, we obtain*, we report*, as reported, expect, expected, prints, printed, yields, comes out, ends with, went well,
  should finish, should say, reads, gives, reports, come to, comes to, it worked, everything worked, the answer is,
  successful reproduction, deviation* from, reproduces, our value, our result*, in the paper`);
/** A decimal or a percentage that is no version, size, duration or setting. */
const VALUE =
  /(?<![\w.@/:]|(?:==|>=|[A-Z][a-z]{0,12} |R |version |v\. ?))\d{1,6}(?:\.\d{1,8}(?![\w/]|\.\d| ?(?:[kMGT]i?B|GHz|hours?|min|sec|days?|or (?:later|newer|higher)))|(?:\.\d)? ?%)/;

const COUNT =
  /\b(?:should|will) (?:find|report|print|detect|get|see|end with|list) (?:exactly |about |a total of )?\d{1,9} [a-z]|\b(?:reports|prints|finds) \d{1,9} [a-z]/i;

const MAX_EXAMPLES = 4;

function detect({ study, tree, docs, accesses, code, data, workflow, sentences }: Facts): Conclusion {
  if (!study.hasCode) return NO_CODE;
  if (!study.hasAnalysis) return NO_ANALYSIS;
  if (study.isProof && !code.languages.some((language) => /^(?:Python|R)$/.test(language))) {
    return notApplicable("The code is a mechanised proof, with no analysis or experiment.", {
      doubts: ["it may have results besides its proofs"],
    });
  }
  const isWritten = touchedBy(accesses.filter(({ kind }) => kind === "write"));
  const candidates = [...tree.withRole("figure"), ...tree.withEnding("tex", "html")].filter((
    { role, file },
  ) => role !== "aside" && file.size > 0);
  const figures = candidates.values().filter(({ name, path, traits, ending }) =>
    isWritten(name) ||
    (ending === "html"
      ? tree.named(name.replace(/(?:\.nb)?\.html$/, ".rmd")).length > 0
      : (traits.results || NUMBERED_RESULT_NAME.test(name) || tree.named(`${stemOf(name)}.r`).length > 0) &&
        !ILLUSTRATION.test(spacedWords(path)))
  ).take(MAX_EXAMPLES).toArray();
  const tables = data.files.values().filter(({ path, name, traits }) =>
    (traits.results || /result/i.test(name)) &&
    (NUMBERED_RESULT_NAME.test(name) ||
      /\b(?:summary|tables?|final|results?|stats|statistics|scores?|metrics)\b/.test(spacedWords(name)) ||
      /\btables\//i.test(path) || isWritten(name))
  ).take(MAX_EXAMPLES).toArray();
  const notebooks = code.sources.filter(({ entry }) => entry.ending === "ipynb").flatMap(({ entry }): Place[] => {
    const outputs = tree.text(entry)?.regions?.filter(({ kind }) => kind === "output") ?? [];
    return outputs.some(({ hasImage }) => hasImage) || outputs.length >= 4
      ? [{ entry, note: `keeps ${counted(outputs.length, "saved output")}` }]
      : [];
  });
  const shipped: Place[] = [
    ...figures.map((entry) => ({ entry })),
    ...notebooks,
    ...tables.map((entry) => ({ entry })),
  ];
  if (shipped[0]) {
    return pass({
      doubts: [figures.length + notebooks.length < 2 && "what is shipped may not be a final result"],
      headline: "seems to be a final result to compare a rerun with",
      reason: `The authors' results are shipped, such as ${
        listOf(shipped.slice(0, 3).map(({ entry }) => entry.path))
      }.`,
      places: shipped.slice(0, 4),
    });
  }
  // A master script that labels each step with its figure or table does the docs' job.
  const labelled = workflow.starts.flatMap((entry) => {
    const labels = code.of(entry)?.comments.filter(({ text }) => NUMBERED_RESULT.test(text)) ?? [];
    return labels.length >= 3 ? [{ entry, line: labels[0]!.line }] : [];
  });
  const references = sentences.ask("expected-result", readReferences(docs));
  const [stated] = [...references.places, ...labelled];
  if (stated) {
    const isNamed = references.places.every(({ text }) => NUMBERED_RESULT.test(text));
    return pass({
      doubts: ["what the docs give may not be enough to compare a rerun with"],
      headline: isNamed
        ? "names the paper's figures or tables as the reference"
        : "gives values to compare a rerun with",
      reason: isNamed
        ? `No results are shipped, but ${stated.entry.path} names the paper's figures or tables that the outputs should match.`
        : `${stated.entry.path} gives reference values.`,
      places: [...references.places.slice(0, 4), ...labelled],
    });
  }
  const others = [...tree.withRole("figure"), ...data.files.filter(({ traits }) => traits.results)];
  return unsaid(references, {
    doubts: [
      (others.length > 0 || tree.withEnding("pdf", "xlsx").some(({ role }) => role !== "paper") ||
        tree.entries.some(({ path }) => NUMBERED_RESULT_NAME.test(path))) && "a shipped file may be a final result",
    ],
    headline: "there are no results to compare a rerun with",
    searched:
      `for shipped figures and tables, saved notebook outputs, and values or paper results named in ${docs.scope}`,
    lacks: "gives no value, figure or table to compare with",
    places: others.slice(0, 3).map((entry) => ({ entry, note: "does not seem to be a final result" })),
  });
}

function readReferences(docs: Docs): Reading<DocSentence>[] {
  const within = docs.guides.filter(({ entry }) => entry.role === "doc");
  // Tables and pasted output list several values under the name of a measure.
  const listed = docs.find(/\d\.\d{1,8}\D.{0,60}?\d\.\d/, { code: true, within }).filter(({ passage }) =>
    MEASURE.test(`${passage.section} ${passage.lead?.text ?? ""} ${passage.kind === "code" ? "" : passage.text}`) &&
    !/==|--\w|\d\.\d+\.\d|https?:|version/.test(passage.text.replace(/\]\([^)\]]*\)/g, ""))
  );
  const expected = docs.find(VALUE, { code: true, within }).filter((hit) => {
    const { text, context, heading, kind } = readingOf(hit).sentence;
    const said = withoutAddresses(kind === "prose" ? `${context} ${text}` : `${heading} ${context}`);
    return (EXPECTS.test(said) || (kind === "prose" && MEASURE.test(text) && !/result|error|loss/i.test(text))) &&
      !/--\w[\w-]{0,40}[ =]$/.test(phraseOf(hit).before);
  });
  const counts = docs.find(COUNT, { within });
  return [
    ...[...expected, ...counts, ...listed].map((hit) => readingOf(hit, objectionTo(phraseOf(hit)))),
    ...resultsNamedIn(docs).filter(({ entry }) => entry.role === "doc").map((hit) => readingOf(hit, hit.lacks)),
  ];
}
