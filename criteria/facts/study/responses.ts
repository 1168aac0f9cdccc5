import type { Table } from "../data/tables.ts";
import type { Facts } from "../facts.ts";
import type { Entry } from "../tree.ts";
import { spacedWords } from "../../../core/package/names.ts";
import { countWords } from "../words.ts";
import { namesModel } from "./model-names.ts";

/** What a package keeps of a model's answers. */
export interface Responses {
  /** Tables with a field of a model's text. `matched` if another field says what it answered. */
  tables: { table: Table; field: string; matched: boolean }[];
  /** Folders with one file for each answer. */
  folders: Entry[][];
  /** Files that are named as a model's answers, but whose fields were not read. */
  named: Entry[];
  /** Long logs of the runs, which may print each answer. */
  logs: Entry[];
  /** Tables of a model's results that hold no text of its own. */
  parsed: Table[];
}

const RESPONSE_FIELD =
  /\b(?:responses?|completions?|generations?|generated|outputs?|answers?|reply|predictions?|pred|reasoning|rationale|explanation|choices|assistant|trajectory|content)\b/;
/** Any other field may say what was answered. */
const NO_INPUT_FIELD = /\b(?:model|llm|score|rating|label|tokens|temperature|time\w*|date)\b/;
const OUTPUT_PATH =
  /\b(?:responses?|completions?|generations?|generated|outputs?|answers?|predictions?|traject\w+|traces?|transcripts?|conversations?|chats?|logs?|results?)\b/;
/** What these hold is unedited, however short. */
const RAW_FIELD = /\braw\b|^(?:(?:llm|model|gpt\w*|full) )?(?:response|completion)(?: text)?$/;
const SURVEY_FIELD = /^(?:Response ?Id|RecordedDate|DistributionChannel)$/i;
const SENT_TO_MODEL = /\b(?:inputs?|requests?) jsonl?$/;
const LONG_LOG = 50_000;
const OF_MODEL = /\b(?:llms?|gpt\w*|model|ai|raw|generated|generations?|completions?)\b/;

export function responsesIn(facts: Facts): Responses {
  const { data, tree } = facts;
  const isOfModel = (text: string): boolean => namesModel(text) || OF_MODEL.test(spacedWords(text));
  const tables = data.tables.flatMap((table) => {
    const { fields, rows, entry } = table;
    if (fields.some((field) => SURVEY_FIELD.test(field)) || SENT_TO_MODEL.test(spacedWords(entry.name))) return [];
    const isOutput = isOfModel(entry.path) || OUTPUT_PATH.test(spacedWords(entry.path)) ||
      fields.some((field) => /^(?:model|prompt)/i.test(field));
    const field = fields.find((field, column) =>
      field.length < 50 &&
      (namesModel(field) || (RESPONSE_FIELD.test(spacedWords(field)) && (isOutput || isOfModel(field)))) &&
      rows.some(({ cells }) => (cells[column] ?? "").length >= (RAW_FIELD.test(spacedWords(field)) ? 1 : 60))
    );
    const matched = fields.some((other) => other !== field && !NO_INPUT_FIELD.test(spacedWords(other)));
    return field ? [{ table, field, matched }] : [];
  });
  const read = new Set(data.tables.map(({ entry }) => entry));
  const files = tree.entries.filter(({ role, file, path, name }) =>
    role !== "figure" && role !== "settings" && (role !== "aside" || file.setAside === "log") && file.size > 100 &&
    !/^read_?me|prompt/i.test(name) && !SENT_TO_MODEL.test(spacedWords(name)) &&
    (namesModel(path) || (isOfModel(path) && OUTPUT_PATH.test(spacedWords(path))))
  );
  const folders = [...Map.groupBy(files, ({ folder, ending }) => `${folder}/*.${ending}`).values()].filter((entries) =>
    entries.length >= 5 && !/^(?:csv|tsv|xlsx)$/.test(entries[0]!.ending) &&
    countWords(tree.lines(entries[0]!).slice(0, 50).join(" ").slice(0, 5000)) >= 10
  );
  return {
    tables,
    folders,
    named: files.filter((entry) =>
      !read.has(entry) && entry.role !== "code" && entry.file.size > 5000 && OUTPUT_PATH.test(spacedWords(entry.path))
    ),
    logs: logsOf(facts).filter(({ file }) => file.size > LONG_LOG),
    parsed: data.tables.filter(({ entry, fields }) =>
      isOfModel(entry.path) || entry.traits.results || fields.some(namesModel)
    ),
  };
}

/** Logs whose first lines speak of prompting. Those of training speak of a model too. */
export function logsOf({ tree }: Facts): Entry[] {
  return tree.withEnding("log", "out").slice(0, 20).filter((entry) => {
    const opening = tree.lines(entry).slice(0, 20).map((line) => line.slice(0, 2000)).join("\n");
    return (namesModel(opening) || /\bprompt\b/i.test(opening)) && !/\b(?:epochs?|loss)\b/i.test(opening);
  });
}
