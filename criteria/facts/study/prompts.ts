import { openingOf } from "../data/data.ts";
import { placeInCode } from "../code/code.ts";
import type { Source } from "../code/source.ts";
import type { Facts } from "../facts.ts";
import { baseName, spacedWords } from "../../../core/package/names.ts";
import { isInside } from "../paths.ts";
import { byDepth, type Entry, isTest, type Place, type Tree } from "../tree.ts";
import { anyOf, countWords } from "../words.ts";
import { filesNamed } from "./named.ts";

/** Where a package holds the text that a model was sent. */
export interface Prompts {
  inFiles: Place[];
  inCode: Place[];
  inDocs: Place[];
  /** Tables that log each request. */
  inLogs: Place[];
  /** Files that are named as prompts, whatever they hold. */
  named: Entry[];
  /** Code that takes its prompts from a module that is not shipped, or from a service. */
  missing: Place[];
}

/** How people address a model. */
const INSTRUCTS = anyOf(
  /\byou(?: are|'re) (?:an?|the|given|tasked)\b|\byou will be (?:given|provided|shown)\b|\byour (?:task|job|goal|answer|response) (?:is|should|must)\b|\bact as\b/,
  /\bstep[ -]by[ -]step\b|\b(?:answer|respond|reply) (?:only |strictly )?(?:with|in|the following)\b|\b(?:given|for) the following\b/,
  /(?:^|[.\n] ?)(?:please )?(?:write|generate|translate|classify|summari[sz]e|rewrite|explain|answer|complete|extract|evaluate|rate|fix|analy[sz]e) (?:an?|the|this|these) /,
);
/** Needs no call nearby to be told from a message to the user. */
const ADDRESSES_MODEL = /^\s{0,20}you are an? |\bthink step[ -]by[ -]step\b/i;
const QUOTED_PROMPT = /\bprompt\b[^"“.]{0,40}(?::|was|is) [*_]{0,2}["“][^"”]{40}/i;
const PROMPT_NAME = /prompt|instruction|system_?(?:message|msg|role|content)|template/i;
const TALKS_TO_USER =
  /^(?:print|input|cat|message|add_argument|info|debug|warn(?:ing)?|error|log|\w*(?:Error|Exception))$/;

const MAX_EXAMPLES = 2;

export function promptsIn({ tree, code, docs, data, study }: Facts): Prompts {
  const named = filesNamed(tree, /prompt|system.?message|few.?shot|zero.?shot|chain.?of.?thought|\.j(?:inja)?2?$/i)
    .filter(({ role, name, traits }) => role !== "code" && !traits.results && !/^read_?me/i.test(name)).sort(byDepth);
  const configured = tree.settings(/\.(?:ya?ml|json|toml)$/).filter(({ traits }) => !traits.hidden).flatMap((entry) => {
    const place = tree.placeOf(entry, INSTRUCTS);
    return place.line && /prompt|system/i.test(tree.content(entry)) ? [place] : [];
  });
  const callers = new Set(study.callsModel.map(({ entry }) => entry));
  const sources = code.sources.filter(({ entry }) => !isTest(entry) || callers.has(entry))
    .sort((a, b) => Number(callers.has(b.entry)) - Number(callers.has(a.entry)));
  return {
    inFiles: [...named.values().flatMap((entry) => wordingIn(tree, entry)).take(MAX_EXAMPLES), ...configured],
    inCode: sources.flatMap((source) => promptIn(source, callers.has(source.entry)) ?? []),
    inDocs: [
      ...docs.find(INSTRUCTS, { code: true, within: docs.all }).filter(({ passage, entry }) =>
        !/transcript|survey|questionnaire/i.test(entry.path) &&
        /prompt/i.test(`${passage.heading} ${passage.lead?.text ?? ""} ${passage.text}`)
      ),
      ...docs.find(QUOTED_PROMPT),
    ],
    inLogs: data.tables.filter(({ fields, rows }) =>
      fields.some((field, column) =>
        /\b(?:prompts?|messages|instruction|template)(?: ?\d+| text| used)?$/.test(spacedWords(field)) &&
        rows.some(({ cells }) => countWords(cells[column] ?? "") >= 8)
      )
    ).map(openingOf),
    named: named.filter(({ name }) => /prompt/i.test(name)),
    missing: sources.filter(({ entry }) => callers.has(entry)).flatMap((source) => promptsFromElsewhere(source, tree)),
  };
}

function promptsFromElsewhere(source: Source, tree: Tree): Place[] {
  const isShipped = (module: string): boolean => {
    const name = module.split(".").at(-1)!;
    const near = tree.named(`${name}.py`).some(({ folder }) =>
      module.includes(".") || isInside(source.entry.path, folder)
    );
    return near || tree.named("__init__.py").some(({ folder }) => baseName(folder) === name);
  };
  const imports = source.imports.filter(({ module }) =>
    source.language === "Python" && /^(?:(?:src|utils)?\.)?(?:\w+_)?prompts?(?:_templates?)?$/.test(module)
  ).filter(({ module }) => !isShipped(module));
  const fetches = source.calls.filter(({ name }) => /\b(?:pull_prompt|langfuse\.get_prompt)$/.test(name));
  return [...imports, ...fetches].map((at) => placeInCode(source, at));
}

function wordingIn(tree: Tree, entry: Entry): Place[] {
  const lines = tree.lines(entry).slice(0, 60).map((line) => line.slice(0, 2000));
  if (countWords(lines.join(" ")) < 8) return [];
  // A table of prompts may embed what people wrote.
  if (/^(?:csv|tsv|xlsx|jsonl)$/.test(entry.ending)) return [{ entry, note: "is a table of prompts" }];
  const line = Math.max(0, lines.findIndex((line) => INSTRUCTS.test(line))) + 1;
  return [{ entry, line, endLine: line + 6 }];
}

function promptIn(source: Source, callsModel: boolean): Place | undefined {
  const printed = new Set(source.calls.filter(({ method }) => TALKS_TO_USER.test(method)).map(({ line }) => line));
  const worded = source.strings.filter(({ text, line }) => text.length > 20 && !printed.has(line));
  const named = new Set(
    source.assignments.filter(({ name }) => PROMPT_NAME.test(name)).flatMap(({ line }) => [line, line + 1]),
  );
  const isAbout = callsModel || named.size > 0 || /prompt/i.test(source.entry.path);
  const found = worded.find(({ text }) => (isAbout ? INSTRUCTS : ADDRESSES_MODEL).test(text)) ??
    worded.find(({ text, line }) =>
      countWords(text) >= 5 &&
      (named.has(line) || (callsModel && /["']content["']\s?:|\bprompt\s?=/.test(source.lines[line - 1] ?? "")))
    );
  return found &&
    { ...placeInCode(source, found), endLine: found.line + Math.min(8, found.text.split("\n").length - 1) };
}
