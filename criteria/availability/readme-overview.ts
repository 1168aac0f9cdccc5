import { type ArtifactCriterion, type Conclusion, fail, pass } from "../detector.ts";
import { type Docs, isReadme } from "../facts/docs/docs.ts";
import type { Mention } from "../facts/docs/mentions.ts";
import { type DocSentence, readingOf, sentenceAt, sentenceOf } from "../facts/docs/sentences.ts";
import type { Facts } from "../facts/facts.ts";
import { LICENCE_NAME } from "../facts/roles.ts";
import type { Reading } from "../facts/text/sentences.ts";
import { phrases } from "../facts/text/word-lists.ts";
import type { Tree } from "../facts/tree.ts";
import { counted, countWords, listOf, uniqueBy } from "../facts/words.ts";
import { rootDocuments } from "../readings.ts";
import { unsaid } from "../unsaid.ts";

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

const PURPOSE = phrases(`
  paper, article, manuscript, study, thesis, publication, replicat*, reproduc*, artifact*, artefact*, accompan*,
  supplement*, implementation, this repo*, this package, this project, is a, is an, we present, we propose, we investigate,
  we introduce, we develop`);
const PART_IN_WORDS = phrases(
  "dataset*, spreadsheet*, workbook*, notebook*, script, scripts, database*, questionnaire*",
);
const BOILERPLATE = phrases(`
  bootstrapped with, to make it easy for you to get started with gitlab, a short description of the project, is to ...`);
/** How many passages of a README are its opening. */
const OPENING = 8;

function detect({ docs, tree, mentions, sentences }: Facts): Conclusion {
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
  const atRoot = new Set(rootDocuments(docs).map(({ entry }) => entry));
  const purposes = sentences.ask("purpose", readPurposes(docs));
  const purpose = purposes.places.find(({ entry }) => atRoot.has(entry));
  const named = mentions.filter((mention) => atRoot.has(mention.entry) && isPart(mention));
  const contents = sentences.ask(
    "file-contents",
    named.map((mention) => readingOf(mention, explains(mention) ? undefined : "does not say what it holds or does")),
  );
  const said = new Set(contents.places.filter(({ entry }) => atRoot.has(entry)));
  const explained = uniqueBy(named.filter((mention) => said.has(sentenceOf(mention))), subjectOf);
  const parts = topLevel(tree).length;
  const wanted = Math.min(2, parts);
  const names = listOf(explained.map(subjectOf)) || "what it holds";
  for (const mention of named) said.delete(sentenceOf(mention));
  // In a small package, "the dataset" or "the script" points at a file as well as its name does.
  const inWords = explained.length === 1 && parts <= 6
    ? docs.find(PART_IN_WORDS, { within: docs.readmes }).filter(({ sentence }) => sentence !== explained[0]!.sentence)
    : [];
  const unnamed = [...said, ...inWords].slice(0, 2);
  if (purpose && explained.length + unnamed.length >= wanted) {
    const described = explained.filter(({ entry, passage }) => entry === readme && passage.kind !== "code");
    return pass({
      doubts: [
        !purposes.isSure && "its opening may not say what the package is for",
        described.length <= wanted + 1 && "so few files are named that the words beside them may explain nothing",
      ],
      headline: `states the purpose and explains ${names}`,
      reason: `${readme.path} states the package's purpose and explains ${
        counted(explained.length + said.size, "file or folder", "files or folders")
      }: ${names}.`,
      places: [purpose, ...explained.slice(0, 4), ...unnamed],
    });
  }
  return unsaid(purpose ? contents : purposes, {
    doubts: [explained.length > 0 && "what it explains may be all that matters"],
    headline: !purpose
      ? "does not say what the package is for"
      : explained.length === 0
      ? "explains none of the files or folders"
      : `explains only ${names}`,
    searched: `${readme.path} for ${
      purpose ? `words on ${explained.length > 0 ? "more" : "any"} of the package's files or folders` : "a purpose"
    }`,
    lacks: purpose ? "explains no file or folder by name" : "does not say what the package is for",
    places: [{ entry: readme, line: 1, endLine: 25 }, ...explained],
  });
}

function readPurposes(docs: Docs): Reading<DocSentence>[] {
  const opening = docs.readmes[0]!.passages.slice(0, OPENING).filter(({ kind }) => kind !== "code");
  return [
    ...docs.find(PURPOSE, { within: rootDocuments(docs), most: 20 }).filter(({ sentence }) => countWords(sentence) >= 4)
      .map((hit) => ({ ...readingOf(hit), sure: opening.includes(hit.passage) })),
    ...opening.filter(({ text }) => countWords(text) >= 6).slice(0, 1)
      .map((passage) => ({ sentence: sentenceAt(passage, 0), yes: true })),
  ].filter(({ sentence }) => !BOILERPLATE.test(sentence.text));
}

/** A licence, a picture or the README itself is no part that needs explaining. */
function isPart({ files: [file], folder }: Mention): boolean {
  return folder !== undefined ||
    (file !== undefined && file.role !== "figure" && !LICENCE_NAME.test(file.name) &&
      !(isReadme(file) && file.folder === ""));
}

/** Whether words come with the name: beside it, under it where it is a heading, or before its command. */
function explains({ files: [file], passage, match }: Mention): boolean {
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
