import { stemOf } from "../paths.ts";
import { LICENCE_NAME } from "../roles.ts";
import { byDepth, type Entry, type Place, type Tree } from "../tree.ts";
import { spacedWords } from "../../../core/package/names.ts";
import { counted, countWords, listOf } from "../words.ts";
import { type Table, tablesIn } from "./tables.ts";

/** The data that a package ships. */
export interface Data {
  /** Study inputs and recorded observations. */
  files: readonly Entry[];
  /** Those of them that have fields. Of many like-named files in a folder, only the first few are read. */
  tables: readonly Table[];
  /** Tables that explain other tables' fields. */
  codebooks: readonly Table[];
  /** The headers of two tables, or else two files, to show what the data are like. */
  samples: readonly Place[];
}

export const MAX_CODEBOOK_COLUMNS = 12;
const MAX_TABLES = 150;
const MAX_OF_A_FAMILY = 3;
const CODEBOOK_NAME =
  /\b(?:code ?books?|dictionary|variables?|var ?(?:list|names|labels)|metadata|schema|columns|fields|legend|glossary|questions|descriptions?|definitions?|readme|key)\b/;
const NOT_STUDY_DATA =
  /^(?:blank|placeholder|empty|dummy|todo|keep|(?:file )?manifest|checksums)$|\b(?:credits?|prompts?|templates?|stop ?words|invitation|help|options|session ?info)\b/;

export function gatherData(tree: Tree): Data {
  const families = Map.groupBy(tree.withRole("data"), (entry) => `${entry.folder}/${entry.name.replace(/\d+/g, "")}`);
  const studied = [...families.values()].filter(([first]) => {
    const { name, folder, ending, traits } = first!;
    const isLoose = (ending === "txt" || ending === "json" || ending === "md") && !traits.data && !traits.results;
    return !NOT_STUDY_DATA.test(spacedWords(stemOf(name))) && !(isLoose && NOT_STUDY_DATA.test(spacedWords(folder)));
  });
  const sampled = spreadOverFolders(
    studied.flatMap((family) => family.slice(0, MAX_OF_A_FAMILY)).filter(({ file }) => file.size > 0),
  );
  for (const entry of sampled.slice(MAX_TABLES)) {
    tree.passOver(entry, "none", "is past the limit on how many tables have their columns read");
  }
  const all = sampled.slice(0, MAX_TABLES).flatMap((entry) => tablesIn(tree, entry));
  const owners = new Map(all.flatMap((table) => table.fields.slice(0, 2000).map((field) => [field, table] as const)));
  const codebooks = all.filter((table) => isCodebook(table) || explainsOthers(table, owners));
  const isCoverSheet = ({ entry, rows }: Table): boolean =>
    codebooks.some((codebook) => codebook.entry === entry) &&
    rows.every(({ cells }) => cells.filter(Boolean).length < 2 && !/^[\d.-]+$/.test(cells[0]!));
  const tables = all.filter((table) => !codebooks.includes(table) && !isCoverSheet(table));
  const isTable = new Set(tables.map(({ entry }) => entry));
  const onlyExplains = new Set(codebooks.map(({ entry }) => entry).filter((entry) => !isTable.has(entry)));
  // Where there is no code, structured text in any format is what the study looked at or made.
  const materials = tree.withRole("code").length > 0
    ? []
    : tree.withRole("other").filter(({ file, name, ending }) =>
      file.form === "text" && !LICENCE_NAME.test(name) && !/^(?:tex|bib|css|sty|cls|txt|)$/.test(ending)
    );
  // A stray text or JSON file is data only if it holds records.
  const files = [...studied.flat(), ...(materials.length >= 3 ? materials : [])].filter((entry) =>
    !onlyExplains.has(entry) &&
    (!/^(?:txt|json)$/.test(entry.ending) || entry.traits.data || entry.traits.results || isTable.has(entry) ||
      entry.file.size > 20_000)
  );
  const samples = tables.length > 0 ? tables.slice(0, 2).map(openingOf) : files.slice(0, 2).map((entry) => ({ entry }));
  return { files, tables, codebooks, samples };
}

/** Only the header is shown, since rows may describe people. */
export function openingOf({ entry, headerLine, rowCount, fields }: Table): Place {
  const names = headerLine === undefined && fields.length > 0 ? `, with the fields ${listOf(fields, 8)}` : "";
  return {
    entry,
    line: headerLine,
    note: rowCount > 0 ? `has at least ${counted(rowCount, "row")}${names}` : undefined,
  };
}

/** Each folder's first file, then each one's second, so that a limit leaves no folder unseen. */
function spreadOverFolders(entries: readonly Entry[]): Entry[] {
  const folders = [...Map.groupBy(entries.toSorted(byDepth), ({ folder }) => folder).values()];
  return folders.flatMap((inFolder) => inFolder.map((entry, turn) => ({ entry, turn }))).sort((a, b) => a.turn - b.turn)
    .map(({ entry }) => entry);
}

/** Whatever it is called: nearly each row has another table's field, and a phrase on it, and no column is measured. */
function explainsOthers(table: Table, owners: ReadonlyMap<string, Table>): boolean {
  const { fields, rows } = table;
  if (
    fields.length > 4 || rows.length < 3 || rows.some(({ cells }) => cells.some((cell) => /^-?\d*\.\d+$/.test(cell)))
  ) return false;
  const named = new Set(
    rows.flatMap(({ cells }) =>
      cells.some((cell) => countWords(cell) >= 3)
        ? cells.filter((cell) => /^[a-z]/i.test(cell) && (owners.get(cell) ?? table) !== table).slice(0, 1)
        : []
    ),
  );
  return named.size >= rows.length * 0.8;
}

function isCodebook({ entry, fields, rowCount }: Table): boolean {
  const names = fields.map(spacedWords);
  const explains = names.some((name) => /descri|definition|meaning|label|explanation|question|text\b/.test(name));
  const listsFields = names.slice(0, 2).some((name) =>
    /^(?:variables?|var|columns?|fields?|attributes?|features?)(?: ?names?)?$/.test(name)
  );
  // A long table is data, unless both its name and its header say otherwise.
  const signs = Number(listsFields) + Number(CODEBOOK_NAME.test(spacedWords(entry.name)));
  return explains && fields.length <= MAX_CODEBOOK_COLUMNS && signs >= (rowCount < 2000 ? 1 : 2);
}
