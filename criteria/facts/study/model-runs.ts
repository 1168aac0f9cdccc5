import { openingOf } from "../data/data.ts";
import type { Facts } from "../facts.ts";
import { byDepth, type Entry, type Place } from "../tree.ts";
import { spacedWords } from "../../../core/package/names.ts";
import { anyOf, uniqueBy } from "../words.ts";
import { accountsIn, statementsOn } from "./accounts.ts";
import { cellsOf, columnsLike } from "./codes.ts";
import { type ModelName, modelNamesIn, namesModel } from "./model-names.ts";
import { logsOf } from "./responses.ts";

export type NamedModel = ModelName & Place;

const MODEL_HINT =
  /gpt|copilot|davinci|curie|claude|opus|sonnet|haiku|gemini|bison|grok|llama|tral|qw|seek|gemma|o[134]-|\db/i;

const MONTH = /(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}/.source;
/** No hosted model is older. A date that hangs on a name, as in `gpt-4o-2024-08-06`, is a release. */
export const RUN_DATE = anyOf(
  new RegExp(`\\b${MONTH}\\.?,? (?:\\d\\d?(?:st|nd|rd|th)?,? |of )?202\\d\\b`),
  /(?<![\w.-])202\d[-/.][01]\d\b|\b[0-3]?\d[./][0-3]?\d[./]202\d\b/,
);
const STAMP = /(?<!\d)202\d[-_/]?(?:0[1-9]|1[0-2])[-_/]?[0-3]\d|\b[0-3]?\d[./][0-3]?\d[./]202\d\b/;
const OF_RUNS =
  /\b(?:ran|runs?|queried|queries|accessed|conducted|performed|executed|collected|generated|obtained|prompted|used|experiments?)\b/i;
const OF_SOMETHING_ELSE = /\b(?:released?|cut-?off|updated|accepted|published|survey|participants|crawled|mined)\b/i;

/** Each name that code, configuration, logged results or the docs give a model, at its first place in each file. */
export function namedModels({ tree, docs, code, data }: Facts): NamedModel[] {
  const inLines = (entry: Entry): NamedModel[] =>
    tree.lines(entry).flatMap((text, index) => namesIn(text).map((name) => ({ ...name, entry, line: index + 1 })));
  const inCode = code.sources.flatMap(({ entry, strings, commands, assignments, language }) =>
    (language === "shell" ? [...commands, ...assignments] : strings).filter(({ text }) => text.length < 300)
      .flatMap(({ text, line }) => namesIn(text).map((name) => ({ ...name, entry, line })))
  );
  const inTables = data.tables.flatMap((table) =>
    [
      ...table.fields.filter(({ length }) => length < 50),
      ...columnsLike(table, /^(?:model|llm|engine)\b/)
        .flatMap((column) => cellsOf(table, column)),
    ]
      .flatMap(namesIn).map((name) => ({ ...name, ...openingOf(table) }))
  );
  const notes = [
    ...tree.withRole("settings").toSorted(byDepth),
    ...tree.named("version*.txt"),
    ...tree.named("model*.txt"),
  ];
  const written = [...accountsIn(docs).map(({ entry }) => entry).filter(({ role }) => role !== "code"), ...notes];
  return uniqueBy([...inCode, ...inTables, ...written.flatMap(inLines)], ({ entry, name }) => `${entry.path} ${name}`);
}

/** Where the package tells when a model was run. */
export function runDates(facts: Facts): Place[] {
  const { docs, data, tree } = facts;
  const said = statementsOn(docs, RUN_DATE).filter(({ sentence }) =>
    (OF_RUNS.test(sentence) || /\bdates?\b/i.test(sentence)) && !OF_SOMETHING_ELSE.test(sentence) &&
    (namesModel(sentence) || /\b(?:models?|LLMs?|API|prompt\w*|experiments?|runs?|quer\w+)\b/i.test(sentence))
  );
  const stamped = data.tables.filter((table) => {
    const isOfModel = columnsLike(table, /^(?:model|llm|engine)\b|\b(?:completion tokens|finish reason)$/).length > 0 ||
      namesModel(table.entry.path);
    // JSON's numbers are not sampled, and `created` is the API's own stamp.
    return isOfModel && (table.fields.includes("created") ||
      columnsLike(table, /\b(?:timestamp|date|datetime|time|created at)$/).some((column) =>
        cellsOf(table, column).some((cell) => STAMP.test(cell.slice(0, 40)))
      ));
  });
  const isDated = (text: string): boolean =>
    STAMP.test(modelNamesIn(text).reduce((rest, { name }) => rest.replace(datedPart(name), ""), text));
  const logs = logsOf(facts).filter((entry) =>
    tree.lines(entry).slice(0, 20).some((line) => isDated(line.slice(0, 1000)))
  );
  const outputs = data.files.filter(({ path }) =>
    STAMP.test(path) && (namesModel(path) || /\bllms?\b/.test(spacedWords(path))) && isDated(path)
  );
  return [...said, ...stamped.map(openingOf), ...[...logs, ...outputs].map((entry) => ({ entry }))];
}

/** The start of a name, up to a date that is joined to it by a hyphen. A file's own stamp comes after that. */
function datedPart(name: string): string {
  return /^[^_/]{0,60}?-202\d-?\d\d-?\d\d/.exec(name)?.[0] ?? "";
}

function namesIn(text: string): ModelName[] {
  return MODEL_HINT.test(text) ? modelNamesIn(text) : [];
}
