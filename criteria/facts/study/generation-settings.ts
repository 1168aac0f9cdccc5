import type { Source } from "../code/source.ts";
import { optionsOf } from "../code/options.ts";
import { openingOf } from "../data/data.ts";
import type { Facts } from "../facts.ts";
import type { Entry, Place } from "../tree.ts";
import { anyOf } from "../words.ts";
import { accountsIn } from "./accounts.ts";
import type { ModelCall } from "./model-calls.ts";

/** Where a package gives one setting of generation a value. */
export interface GenerationSetting {
  name: "temperature" | "output limit";
  inCode: Place[];
  /** In the docs, configuration or logs, where it may speak for every call. */
  stated: Place[];
  /** Requests that do not pass it on. */
  omittedBy: ModelCall[];
}

const VALUE =
  /\w{0,20}["'`*\]]{0,2}(?: ?: ?(?:float|int))?(?:[\s:=|(<`*"'-]{1,12}| (?:is|was|of|to|at|(?:is |was )?(?:set|fixed) (?:to|at)) [`*]{0,2})\.?\d/
    .source;
const SETTINGS = [
  {
    name: "temperature",
    key: /temperature|do_sample|\btemp\b|num_beams/i,
    valued: anyOf(new RegExp(`(?:temperature|\\btemp\\b)${VALUE}`), /do_sample\W{1,4}false|greedy (?:decoding|search)/),
  },
  {
    name: "output limit",
    key: /max_?(?:\w{1,12}_?)?(?:tokens|len)|num_?predict|n_predict/i,
    valued: anyOf(
      new RegExp(
        `(?:max(?:imum)?[ _.-]{0,2}(?:(?:new|output|completion|gen|number of)[ _-]?)?tokens|n(?:um)?_?predict)${VALUE}`,
      ),
      new RegExp(`(?:max_?(?:gen|output|new)_?len|(?:token|output) limit)${VALUE}`),
      /\b(?:up to|at most|maximum of|limit(?:ed)? (?:of|to)) [\d,]{2,7} (?:new |output )?tokens/,
    ),
  },
] as const;
/** The arguments come from elsewhere. */
const PASSES_ON = /\*\*|\.\.\.|config|options|params|kwargs|settings/i;

export function generationSettings({ tree, docs, code, data, study }: Facts): GenerationSetting[] {
  const files = [
    ...accountsIn(docs).map(({ entry }) => entry).filter(({ role }) => role !== "code"),
    ...tree.settings(/\.(?:ya?ml|json|toml|cfg|ini|txt)$|env|^modelfile/i),
    ...tree.named("modelfile"),
  ];
  const requests = study.callsModel.filter(({ request }) => request !== undefined);
  return SETTINGS.map(({ name, key, valued }) => {
    const lineIn = (entry: Entry, lines: readonly string[]): Place[] => {
      const index = lines.findIndex((line) => valued.test(line));
      return index < 0 ? [] : [{ entry, line: index + 1 }];
    };
    // `max_length` also cuts a tokenizer's input, so it counts only where a request takes it.
    const isTaken = requests.some(({ request }) => /max_?len/i.test(request!));
    const isKey = (text: string): boolean => key.test(text) && (isTaken || !/max_?(?:seq_)?len/i.test(text));
    const inCode = code.sources.flatMap((source) =>
      [
        ...lineIn(source.entry, withoutComments(source)),
        ...optionsOf(source).filter(({ name, fallback }) => isKey(name) && /\d/.test(fallback ?? "")),
      ].slice(0, 1)
    );
    const inRequests = requests.filter(({ request }) => new RegExp(`(?:${key.source})${VALUE}`, "i").test(request!));
    const logged = data.tables.filter(({ fields }) => fields.some((field) => field.length < 30 && isKey(field)));
    return {
      name,
      inCode: [...inRequests, ...inCode],
      stated: [...files.flatMap((entry) => lineIn(entry, tree.lines(entry))), ...logged.map(openingOf)],
      omittedBy: requests.filter(({ request }) => !key.test(request!) && !PASSES_ON.test(outsideStrings(request!))),
    };
  });
}

function withoutComments({ lines }: Source): string[] {
  return lines.map((line) => /^\s*(?:#|\/\/)/.test(line.slice(0, 200)) ? "" : line);
}

function outsideStrings(text: string): string {
  return text.split('"').filter((_, index) => index % 2 === 0).join(" ");
}
