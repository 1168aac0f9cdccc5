import { type ArtifactCriterion, type Conclusion, fail, pass } from "../detector.ts";
import { type Doc, isReadme } from "../facts/docs/docs.ts";
import type { Mention } from "../facts/docs/mentions.ts";
import { placeIn } from "../facts/docs/passages.ts";
import type { Facts } from "../facts/facts.ts";
import { LICENCE_NAME } from "../facts/roles.ts";
import type { Place, Tree } from "../facts/tree.ts";
import { anyOf, counted, countWords, listOf, uniqueBy } from "../facts/words.ts";
import { rootDocuments } from "../readings.ts";

export const readmeOverview: ArtifactCriterion = {
  id: "readme-overview",
  topic: "Data and Artifact Availability",
  subtopic: "Archiving & Accessibility",
  scope: "artifact",
  question: "Does an entry document say what the package is and what it holds?",
  additional_information: "The README is the first file that a reviewer opens, and the map for the rest.",
  input_needed: "The entry documents at the root, and the package's files and folders.",
  detection_strategy:
    "Look for a statement of purpose, then count the package's own files and folders that the document names and " +
    "explains.",
  success_failure_conditions: {
    applies: "Always.",
    pass: "A README or equivalent at the root, in any readable format, states the package's purpose and explains at " +
      "least two of its files or folders (or the only one).",
    fail: "Title or abstract only; an unannotated file tree; generator boilerplate; READMEs only in subfolders.",
  },
  sources: ["eurosys", "ssde", "dcas", "sysart"],
  rests_on: ["docs"],
  fixed_by: "Contents",
  detect,
  advise: ({ docs, tree }) =>
    `In ${docs.readmeName}, say in a sentence what the package is for, then give a line each to ${
      listOf(topLevel(tree), 5)
    }.`,
};

const PURPOSE = anyOf(
  /\b(?:repo(?:sitory)?|package|artifacts?|artefacts?|project|folder|archive|code|data(?:set)?s?|scripts?|files|materials?|implementation|compendium|tool|library)\b.{0,120}\b(?:for|of|to|contains?|provides?|includes?|accompan\w+|used|holds?)\b/,
  /\b(?:we|this (?:work|paper|study)) (?:present|propose|investigate|introduce|develop|conduct|study)|\bis an? \w+/,
);
const PART_IN_WORDS = /\b(?:dataset|spreadsheet|workbook|notebook|script|database|questionnaire)s?\b/i;
const BOILERPLATE =
  /bootstrapped with|To make it easy for you to get started with GitLab|A short description of the project|The goal of \w+ is to \.\.\./i;

function detect({ docs, tree, mentions }: Facts): Conclusion {
  const { readme } = docs;
  if (!readme) {
    const nested = docs.guides.filter(({ entry }) => isReadme(entry));
    return fail({
      byAbsence: true,
      blocks: true,
      headline: nested.length > 0 ? "READMEs lie only in subfolders; the root has none" : "there is no README",
      reason: "Searched the root for a README or another entry document, in any format, and found none.",
      places: nested.slice(0, 2).map(({ entry }) => ({ entry })),
    });
  }
  const atRoot = rootDocuments(docs);
  const purpose = docs.find(PURPOSE, { within: atRoot }).find(({ sentence }) => !BOILERPLATE.test(sentence)) ??
    openingProse(docs.readmes);
  const fromRoot = mentions.filter(({ entry }) => atRoot.some((doc) => doc.entry === entry));
  const explained = uniqueBy(fromRoot.filter(explains), subjectOf);
  const parts = topLevel(tree).length;
  const wanted = Math.min(2, parts);
  const names = listOf(explained.map(subjectOf));
  // In a small package, "the dataset" or "the script" points at a file as well as its name does.
  const [inWords] = explained.length === 1 && parts <= 6
    ? docs.find(PART_IN_WORDS, { within: docs.readmes }).filter(({ sentence }) => sentence !== explained[0]!.sentence)
    : [];
  if (purpose && (explained.length >= wanted || inWords)) {
    return pass({
      doubts: [
        explained.filter(({ entry }) => entry === readme).length <= wanted &&
        "so few files are named that the words beside them may explain nothing",
      ],
      headline: `states the purpose and explains ${names}`,
      reason: `${readme.path} states the package's purpose and explains ${
        counted(explained.length, "file or folder", "files or folders")
      }: ${names}.`,
      places: [purpose, ...explained.slice(0, 4), ...(inWords ? [inWords] : [])],
    });
  }
  const words = atRoot.flatMap(({ passages }) => passages).reduce((sum, { text }) => sum + countWords(text), 0);
  return fail({
    doubts: [
      words >= 40 && "the text may explain the package without naming its files",
      explained.length > 0 && "what it explains may be all that matters",
    ],
    byAbsence: true,
    headline: !purpose
      ? "does not say what the package is for"
      : explained.length === 0
      ? "explains none of the files or folders"
      : `explains only ${names}`,
    reason: `${readme.path} ${purpose ? "states a purpose" : "states no purpose"} and explains ${
      explained.length === 0 ? "none of the package's files or folders" : `only ${names}`
    }.`,
    places: [{ entry: readme, line: 1, endLine: 25 }, ...explained],
  });
}

function openingProse(readmes: readonly Doc[]): Place | undefined {
  const passage = readmes[0]!.passages.slice(0, 8).find(({ kind, text }) =>
    kind !== "code" && countWords(text) >= 6 && !BOILERPLATE.test(text)
  );
  return passage && placeIn(passage);
}

/** Whether words come with the name: beside it, under it where it is a heading, or before its command. */
function explains({ files: [file], folder, passage, match }: Mention): boolean {
  if (
    folder === undefined &&
    (!file || file.role === "figure" || LICENCE_NAME.test(file.name) || (isReadme(file) && file.folder === ""))
  ) return false;
  if (passage.kind === "heading") return true;
  if (passage.kind !== "code") {
    return countWords(passage.text.replace(match[0], "")) >= 2 || /:[^\w:]*$/.test(passage.text);
  }
  const isCommand = file?.role === "code" && /^[$\s]*[\w=]+ /.test(passage.text) &&
    countWords(passage.lead?.text ?? "") >= 4;
  return isCommand || countWords(passage.text.slice(match.index + match[0].length)) >= 2;
}

function subjectOf({ folder, files }: Mention): string {
  return folder === undefined ? files[0]!.path : `${folder}/`;
}

function topLevel(tree: Tree): string[] {
  const folders = [...tree.folders].filter((folder) => !/^\.|\//.test(folder)).map((folder) => `${folder}/`);
  const files = tree.entries.filter((entry) =>
    entry.folder === "" && !entry.name.startsWith(".") && !isReadme(entry) && !LICENCE_NAME.test(entry.name)
  );
  return [...folders.sort(), ...files.map(({ name }) => name)];
}
