import type { Facts } from "../facts.ts";
import { cached } from "../lookups.ts";
import { stemOf } from "../paths.ts";
import type { Place } from "../tree.ts";
import { spacedWords } from "../../../core/package/names.ts";
import { countWords } from "../words.ts";
import { MAX_CODEBOOK_COLUMNS } from "./data.ts";
import type { Table } from "./tables.ts";

/** Where the package explains its data's fields. */
export interface Glossary {
  explanationOf(table: Table, field: string): Place | undefined;
  /** For a table whose fields are not read: whether a help page or a passage lists its columns. */
  describes(table: Table): boolean;
  /** Mentions of a codebook, which may explain more than can be matched by name. */
  pointers: readonly Place[];
}

const ITEM_MARK = /^[\s|*+•#-]*(?:\d{1,3}[.)|]\s*)?(?:\\item\s*\{|<t[dh]>|<li>)?/;
/** The term that opens a list item, a table row or a definition, and what follows it. */
const DEFINITION =
  /^(?<terms>[^:|=–—\t]{1,120}?)(?:\}\{|<\/t[dh]>|\s*[:|=–—\t]|\s-+\s|\s{2,}|\s\(|(?<=[`*])\s)(?<meaning>.{3,})/;
const MARKED_TERM = /[`"“*]{1,2}([^`"”*]{1,60})[`"”*]{1,2}/g;

export function fieldGlossary({ docs, data, tree, code }: Facts): Glossary {
  const terms = new Map<string, Place>();
  const define = (term: string, place: Place): void => {
    for (const key of [spacedWords(term), familyOf(term)]) if (key && !terms.has(key)) terms.set(key, place);
  };
  for (const { entry, passages } of docs.all) {
    for (const [index, { text, line, kind }] of passages.entries()) {
      const place = { entry, line };
      for (const item of entry.ending === "rd" ? text.split(/(?=\\item)/) : [text]) {
        const { terms: opening, meaning = "" } = DEFINITION.exec(item.replace(ITEM_MARK, ""))?.groups ?? {};
        if (opening && saysMoreThanAType(meaning)) {
          for (const term of [opening, ...opening.split(/,|\band\b|\//)]) define(term.replace(/\\code/g, ""), place);
        }
      }
      if (kind === "heading" && passages[index + 1]?.kind === "prose") define(text, place);
      if (kind === "row" && saysMoreThanAType(text)) {
        for (const cell of text.split("|").slice(0, 4)) define(cell, place);
      }
      if (kind !== "code" && countWords(text) >= 4) {
        for (const [, term] of text.matchAll(MARKED_TERM)) define(term!, place);
      }
    }
  }
  const fieldNames = new Set(data.tables.flatMap(({ fields }) => fields));
  for (const entry of new Set(data.codebooks.map(({ entry }) => entry))) {
    for (const [index, line] of tree.lines(entry).entries()) {
      if (saysMoreThanAType(line.replace(/[,;\t]/g, " "))) {
        // The field's name mostly opens the row. Further on, only its exact name tells it from the other cells.
        const cells = line.split(/[,;\t]/, MAX_CODEBOOK_COLUMNS).filter((cell, at) =>
          at < 3 || fieldNames.has(cell.replaceAll('"', "").trim())
        );
        for (const cell of cells) define(cell, { entry, line: index + 1 });
      }
    }
  }
  for (
    const entry of tree.named("*.json").filter(({ name }) =>
      /schema|datapackage|codebook|dictionary|metadata/i.test(name)
    )
  ) {
    for (
      const [, key, name] of tree.content(entry).matchAll(
        /"([^"\n]{1,60})"\s*:\s*\{[^{}]{0,300}?"description"|"name"\s*:\s*"([^"\n]{1,60})"[^{}]{0,300}?"description"/g,
      )
    ) define(key ?? name!, { entry });
  }
  for (const { entry, commands } of code.sources) {
    for (const { words, line } of commands) {
      if (/^la\w* var/.test(words.slice(0, 2).join(" ")) && words[3]) define(words[2]!, { entry, line });
    }
  }
  const pointers = [
    ...docs.find(/\bcode ?books?\b|\bdata dictionar|\b(?:variable|column) (?:descriptions|definitions|labels)\b/i),
    ...data.codebooks.map(({ entry }) => ({ entry })),
  ];
  const onColumns = docs.find(/\bcolumns?\b/i, { most: 1000 });
  const positionsIn = cached((fields: readonly string[]) =>
    new Map(fields.map((field, position) => [field, position] as const).reverse())
  );
  return {
    pointers,
    explanationOf({ entry, fields, labels, headerLine, rows }, field) {
      const position = positionsIn(fields).get(field) ?? -1;
      if (countWords(labels?.[position] ?? "") > 0 && spacedWords(labels![position]!) !== spacedWords(field)) {
        return { entry };
      }
      // A survey export spells out each question, in the header or in the row under it.
      const isQuestion = countWords(field) >= 6 || (rows[1]?.cells[position]?.includes("ImportId") ?? false);
      return isQuestion ? { entry, line: headerLine } : terms.get(spacedWords(field)) ?? terms.get(familyOf(field));
    },
    describes: ({ entry }) =>
      tree.named(`${stemOf(entry.name)}.Rd`).length > 0 ||
      onColumns.some((hit) =>
        hit.passage.text.includes(entry.name) || (hit.entry.folder === entry.folder && entry.folder !== "")
      ),
  };
}

/** `Q12_3`, `Q12_*` and `Q12_<n>` are one family. */
function familyOf(name: string): string {
  const words = spacedWords(name.replace(/<\w+>|\{\w+\}|(?<=_)[XNi]$/g, ""));
  return words.replace(/(?: (?:\d+|text)){1,9}$|(?<=^[a-z ]{2,200})\d{1,20}$/, "").trim();
}

function saysMoreThanAType(text: string): boolean {
  return countWords(
    text.replace(
      /\b(?:int(?:eger)?|float|double|str(?:ing)?|numeric|character|factor|bool(?:ean)?|object)\b|[|}{]/gi,
      " ",
    ),
  ) >= 1;
}
