import { openingOf } from "../data/data.ts";
import { placeInCode } from "../code/code.ts";
import type { Source } from "../code/source.ts";
import type { Facts } from "../facts.ts";
import { byDepth, type Entry, isTest, type Place, type Tree } from "../tree.ts";
import { anyOf, countWords, spacedWords } from "../words.ts";
import { filesNamed } from "./named.ts";

/** Where a package holds the text that a model was sent. */
export interface Prompts {
  inFiles: Place[];
  inCode: Place[];
  inDocs: Place[];
  /** Tables that log each request. */
  inLogs: Place[];
  /** Files that are named as prompts, but are pictures or were not read. */
  unread: Place[];
}

/** How people address a model. */
const INSTRUCTS = anyOf(
  /\byou(?: are|'re) (?:an?|the|given|tasked)\b|\byou will be (?:given|provided|shown)\b|\byour (?:task|job|goal|answer|response) (?:is|should|must)\b|\bact as\b/,
  /\bstep[ -]by[ -]step\b|\b(?:answer|respond|reply) (?:only |strictly )?(?:with|in|the following)\b|\b(?:given|for) the following\b/,
  /(?:^|[.\n] ?)(?:please )?(?:write|generate|translate|classify|summari[sz]e|rewrite|explain|answer|complete|extract|evaluate|rate|fix|analy[sz]e) (?:an?|the|this|these) /,
);
const PROMPT_NAME = /prompt|instruction|system_?(?:message|msg|role|content)|template/i;
const TALKS_TO_USER =
  /^(?:print|input|cat|message|add_argument|info|debug|warn(?:ing)?|error|log|\w*(?:Error|Exception))$/;

export function promptsIn({ tree, code, docs, data, study }: Facts): Prompts {
  const named = filesNamed(tree, /prompt|system.?message|few.?shot|\.j(?:inja)?2?$/i)
    .filter(({ role, name }) => role !== "code" && !/^read_?me/i.test(name)).sort(byDepth).slice(0, 40);
  const configured = tree.settings(/\.(?:ya?ml|json|toml)$/).filter(({ traits }) => !traits.hidden).slice(0, 60)
    .flatMap((entry) => {
      const place = tree.placeOf(entry, INSTRUCTS);
      return place.line && /prompt|system/i.test(tree.content(entry)) ? [place] : [];
    });
  const callers = new Set(study.callsModel.map(({ entry }) => entry));
  const sources = code.sources.filter(({ entry }) => !isTest(entry) || callers.has(entry))
    .sort((a, b) => Number(callers.has(b.entry)) - Number(callers.has(a.entry)));
  return {
    inFiles: [...named.flatMap((entry) => wordingIn(tree, entry) ?? []), ...configured],
    inCode: sources.flatMap((source) => promptIn(source, callers.has(source.entry)) ?? []),
    inDocs: docs.find(INSTRUCTS, { code: true, within: docs.all }).filter(({ passage }) =>
      /prompt/i.test(`${passage.heading} ${passage.lead?.text ?? ""} ${passage.text}`)
    ),
    inLogs: data.tables.filter(({ fields, rows }) =>
      fields.some((field, column) =>
        /\b(?:prompts?|messages|instruction)$|^prompt text$/.test(spacedWords(field)) &&
        rows.some(({ cells }) => countWords(cells[column] ?? "") >= 8)
      )
    ).map(openingOf),
    unread: named.filter((entry) => /prompt/i.test(entry.name) && !tree.text(entry)).map((entry) => ({ entry })),
  };
}

function wordingIn(tree: Tree, entry: Entry): Place | undefined {
  const lines = tree.lines(entry).slice(0, 60).map((line) => line.slice(0, 2000));
  if (countWords(lines.join(" ")) < 8) return undefined;
  // A table of prompts may embed what people wrote.
  if (/^(?:csv|tsv|xlsx|jsonl)$/.test(entry.ending)) return { entry, note: "is a table of prompts" };
  const line = Math.max(0, lines.findIndex((line) => INSTRUCTS.test(line))) + 1;
  return { entry, line, endLine: line + 6 };
}

function promptIn(source: Source, callsModel: boolean): Place | undefined {
  const printed = new Set(source.calls.filter(({ method }) => TALKS_TO_USER.test(method)).map(({ line }) => line));
  const worded = source.strings.filter(({ text, line }) => text.length > 20 && !printed.has(line));
  const named = new Set(
    source.assignments.filter(({ name }) => PROMPT_NAME.test(name)).flatMap(({ line }) => [line, line + 1]),
  );
  const isAbout = callsModel || named.size > 0 || /prompt/i.test(source.entry.path);
  const found = worded.find(({ text }) => isAbout && INSTRUCTS.test(text)) ??
    worded.find(({ text, line }) =>
      countWords(text) >= 5 &&
      (named.has(line) || (callsModel && /["']content["']\s?:|\bprompt\s?=/.test(source.lines[line - 1] ?? "")))
    );
  return found &&
    { ...placeInCode(source, found), endLine: found.line + Math.min(8, found.text.split("\n").length - 1) };
}
