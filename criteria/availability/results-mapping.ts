import { phrases } from "../facts/text/word-lists.ts";
import { type ArtifactCriterion, type Conclusion, notApplicable, pass } from "../detector.ts";
import { MAY_APPLY } from "../doubts.ts";
import type { Passage } from "../facts/docs/passages.ts";
import { NUMBERED_RESULT, NUMBERED_RESULT_NAME, resultsNamedIn } from "../facts/docs/results.ts";
import { readingOf, sentenceOf } from "../facts/docs/sentences.ts";
import type { Facts } from "../facts/facts.ts";
import { baseName } from "../../core/package/names.ts";
import type { Entry, Place } from "../facts/tree.ts";
import { listOf, uniqueBy } from "../facts/words.ts";
import { unsaid } from "../unsaid.ts";

export const resultsMapping: ArtifactCriterion = {
  id: "results-mapping",
  topic: "Data and Artifact Availability",
  subtopic: "Reproducibility Support",
  scope: "artifact",
  question: "Can a reader tell which code or file backs which reported result?",
  additional_information: "A reviewer checks a paper's claims one by one, and needs to know what to run for each.",
  input_needed:
    "Numbered figures, tables, claims and research questions in the docs, file names, build targets and notebook " +
    "headings.",
  detection_strategy: "Find numbered results, and check that they stand beside a command or a file, or name one.",
  success_failure_conditions: {
    applies: "Not applicable when the package presents only a tool or dataset, with no analysis or experiment.",
    pass:
      "Numbered tables, figures, claims or research questions are tied to commands or files by a list, file names, " +
      "build targets or notebook headings. One driver with outputs so labelled counts.",
    fail:
      '"Reproduces all results" without labels; generic names such as plot2; docs list results that stay unmapped ' +
      "and unexplained.",
  },
  sources: ["ssde", "sigsoft-ae", "pwc", "eurosys"],
  rests_on: ["docs", "code"],
  fixed_by: "Results",
  detect,
  advise: ({ docs }) =>
    `In ${docs.readmeName}, add a table with a row for each figure and table of the paper: its number, the command, and the file that it writes.`,
};

/** Each is compared with every file and command of its document. */
const MAX_TIED = 2000;
const UNTIED = "names no command or file for it";
const NEEDS_NO_CODE = phrases(`
  tikz, by hand, hand drawn, manually, diagram, schematic, illustration, flowchart, photo*, screenshot, powerpoint,
  inkscape, illustrator, no code, no data, not generated, not computed, in latex`);
const UNNUMBERED = "a result";
const KIND_AND_NUMBER =
  /(fig(?:ure)?|tab(?:le)?|rq|research question|claim|hypothesis|theorem|lemma)(?:s(?!\d))?([^\d]{0,5}\d{1,2}|\W{0,2}_?[ivx]{1,4}$)/;

function detect(facts: Facts): Conclusion {
  const { docs, tree, study, accesses, recipes, code, workflow, sentences } = facts;
  const named = resultsNamedIn(docs).slice(0, MAX_TIED);
  const numbered = named.filter(({ lacks }) => !lacks);
  const anchors = anchorsIn(facts);
  const sources = sentences.ask(
    "result-source",
    named.map((hit) =>
      readingOf(hit, hit.lacks ?? (isTied(hit.passage, anchors.get(hit.entry) ?? []) ? undefined : UNTIED))
    ),
  );
  const said = new Set(sources.places);
  const withLabels = new Set(named.map(sentenceOf));
  const tied = [
    ...named.filter((hit) => said.has(sentenceOf(hit))).map((hit) => ({ ...hit, label: hit.match[0] })),
    // A jury may find results that are named in other words.
    ...sources.places.filter((sentence) => !withLabels.has(sentence)).map((sentence) => ({
      ...sentence,
      label: UNNUMBERED,
    })),
  ];
  const files = tree.entries.filter(({ role, traits, path }) =>
    role !== "aside" && !traits.hidden && NUMBERED_RESULT_NAME.test(path)
  );
  const labelled: (Place & { label: string })[] = [
    ...tied,
    ...files.filter(({ role, traits, folder }) =>
      role !== "figure" || traits.results || NUMBERED_RESULT_NAME.test(folder)
    ).map((entry) => ({ entry, label: NUMBERED_RESULT_NAME.exec(entry.path)![0] })),
    ...accesses.filter(({ kind, path }) => kind === "write" && NUMBERED_RESULT_NAME.test(baseName(path))).map((
      write,
    ) => ({ ...write, label: NUMBERED_RESULT_NAME.exec(baseName(write.path))![0] })),
    ...recipes.flatMap(({ entry, definitions }) =>
      definitions.filter(({ name }) => NUMBERED_RESULT_NAME.test(name)).map(({ name, line }) => ({
        entry,
        line,
        label: name,
      }))
    ),
  ];
  const inComments = workflow.sources.flatMap(({ entry, comments }) =>
    comments.filter(({ text }) => text.length < 200).flatMap(({ text, line }) =>
      NUMBERED_RESULT.test(text) ? [{ entry, line, label: NUMBERED_RESULT.exec(text)![0] }] : []
    )
  );
  const results = uniqueBy(labelled, ({ label }) => keyOf(label));
  const commented = uniqueBy(inComments, ({ label }) => keyOf(label));
  if (
    results.length >= 2 || commented.length >= 4 ||
    (results.length === 1 && tied.length > 0 && tied[0]!.entry === docs.readme &&
      uniqueBy(numbered, ({ match }) => keyOf(match[0])).length <= 1)
  ) {
    const shown = results.length >= 2 || commented.length < 4 ? results : commented;
    const keys = new Set(shown.map(({ label }) => keyOf(label)));
    const unmapped = uniqueBy(
      numbered.filter(({ match, entry, sentence }) =>
        entry === docs.readme && !keys.has(keyOf(match[0])) && !NEEDS_NO_CODE.test(sentence)
      ),
      ({ match }) => keyOf(match[0]),
    );
    const labels = listOf(shown.map(({ label }) => label.replace(/^\W|_/g, " ").trim()));
    return pass({
      doubts: [
        results.length < 4 && "the paper may have more results than these",
        said.size === 1 && labelled.length === tied.length && "one sentence may not tie each result to its file",
        unmapped.length > 0 && "some results that the README names seem not to be tied to a file",
      ],
      problems: unmapped.map((hit) => ({
        kind: "unmapped-result",
        subject: keyOf(hit.match[0]),
        place: hit,
        message: `names ${hit.match[0].trim()}, but no command or file for it`,
        fix: `In ${docs.readmeName}, name the command that makes it and the file that it writes.`,
        certain: false,
        minor: true,
      })),
      headline: unmapped[0]
        ? `ties ${labels} to files, but not ${listOf(unmapped.map(({ match }) => match[0]), 2)}`
        : `ties ${labels} to files; check that no result is left out`,
      reason: `Numbered results are tied to commands or files: ${labels}.`,
      suggestion: unmapped[0] &&
        `In ${docs.readmeName}, name the command and the output file for ${
          listOf(unmapped.map(({ match }) => match[0]))
        }.`,
      places: [...unmapped.slice(0, 1), ...shown.slice(0, 5)],
    });
  }
  const holdsResults = facts.data.files.some(({ traits }) => traits.results) ||
    docs.find(/\b(?:our|the) (?:analys[ie]s|results)\b|\bresearch questions?\b/i).length > 0;
  if (!study.hasAnalysis && numbered.length === 0 && !holdsResults) {
    return notApplicable(
      `The package presents ${
        code.sources.length > 0 ? "a tool" : "data or materials"
      }, with no analysis or experiment.`,
      { doubts: [MAY_APPLY], places: docs.searched() },
    );
  }
  return unsaid(sources, {
    doubts: [
      (numbered.length + labelled.length > 0 || commented.length >= 2) &&
      "some results are numbered, and may be tied to code in another way",
      !study.hasAnalysis && "there may be no analysis to tie them to",
      tree.withEnding("rmd", "qmd", "rnw").some(({ path }) => /paper|manuscript|article/i.test(path)) &&
      "the manuscript's source may tie results to code",
      study.trainsNetwork.length > 0 && docs.sections(/results|comparison/i).length > 0 &&
      "a table of scores may tie results to code",
    ],
    headline: results[0]
      ? `ties only ${results[0].label.trim()} to a file`
      : "ties no numbered figure, table or claim to a command or file",
    searched: `${docs.scope}, file names, output names and build targets for ${
      results.length > 0 ? "more " : ""
    }numbered figures, tables, claims or research questions beside a command or file`,
    lacks: "ties no numbered result to a command or file",
    places: [...results, ...docs.searched()],
  });
}

/** "Figure 2", `fig_02` and "Fig. 2a" are one result, and "Figure S2" is another. */
function keyOf(label: string): string {
  const [, kind, number = ""] = KIND_AND_NUMBER.exec(label.toLowerCase()) ?? [];
  if (kind === undefined) return label;
  return `${kind.replace(/^r.*/, "rq").slice(0, 2)} ${number.replace(/[\W_]|(?<!\d)0+/g, "")}`;
}

/** Each document's passages that give a command or name a file. */
function anchorsIn({ mentions, commands }: Facts): Map<Entry, Passage[]> {
  const anchors = [
    ...commands.filter(({ kind }) => kind === "run"),
    ...mentions.filter(({ files }) => files.every(({ role }) => role !== "paper")),
  ];
  return Map.groupBy(new Set(anchors.map(({ passage }) => passage)), ({ entry }) => entry);
}

/** A result is tied when a file or command stands in its passage, under its heading, or right after it. */
function isTied(passage: Passage, anchors: readonly Passage[]): boolean {
  const { entry, kind, text, line, lead, section } = passage;
  if (entry.role === "code") return kind === "heading" || text.length < 200;
  return anchors.some((other) =>
    other.line === line || other.lead === passage || (lead === other && text.length < 200) ||
    (kind === "heading" && other.section.includes(text)) ||
    (section !== "" && other.section === section && other.kind === "code") ||
    (kind === "code" && other.lead === lead) ||
    (other.kind === "heading" && section.endsWith(other.text))
  );
}
