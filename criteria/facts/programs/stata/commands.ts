import { wordSet } from "../../../../core/package/names.ts";
// Mostly the names that Pygments knows.
import OFFICIAL from "./official.txt" with { type: "text" };

/** What a command does to the file that it names. */
export interface FileCommand {
  action: "read" | "write";
  /** `first` is the word after the command, unless there is a `using`. */
  place: "first" | "using";
  /** What Stata adds to a name without an ending. The others are tried too. */
  endings: string[];
  /** It refuses a file that exists, unless told `replace`. */
  keeps: boolean;
}

/** An action, where the file stands, its endings, `!` if it keeps an existing file, and the commands. `_` joins a subcommand. */
const FILE_COMMANDS = new Map(
  `
  read first .dta: use gzuse
  read using .dta: merge append joinby cross describe mmerge fmerge reclink matchit cf geonear rangejoin spmap geoinpoly
  read first .csv: import_delimited
  read first .xls .xlsx: import_excel
  read first .sav: import_spss usespss
  read first .sas7bdat: import_sas
  read first .dbf: import_dbase
  read first .xpt: import_sasxport import_sasxport5
  read using .raw .csv .txt: insheet
  read using .dct .raw: infile infix
  read using .shp: shp2dta
  read first .gph: graph_use
  read first .ster: estimates_use
  write first .dta !: save saveold
  write first .csv !: export_delimited
  write first .xls: export_excel
  write using .out !: outsheet
  write using .raw !: outfile
  write first !: graph_export
  write first .ster: estimates_save
  write first .xlsx: putexcel_set
  write first .docx: putdocx_save
  write first .pdf: putpdf_save
  write first: collect_export
  write using .smcl !: log_using
  write using .dta: postfile regsave xsvmat
  write using: esttab estout outreg outreg2 frmttable texsave tabout listtex listtab latabstat dataout mat2txt xml_tab
  write using: est2tex outtable sutex texdoc_init cmdlog_using
  `.trim().split("\n").flatMap((line) => {
    const [traits, names] = line.trim().split(": ") as [string, string];
    const [action, place, ...marks] = traits.split(" ");
    const command = {
      action,
      place,
      endings: marks.filter((mark) => mark !== "!"),
      keeps: marks.includes("!"),
    } as FileCommand;
    return names.split(" ").map((name) => [name, command] as const);
  }),
);

/** Commands and subcommands that may be shortened, with the least that must be typed before the bar. */
const ABBREVIATIONS = new Map(
  "u|se sa|ve mer|ge ap|pend gl|obal loc|al ru|n gr|aph est|imates d|escribe inf|ile ou|tfile outs|heet conf|irm sh|ell ma|cro token|ize e|xit err|or delim|ited exc|el"
    .split(" ").flatMap((word) => {
      const [full, least] = [word.replace("|", ""), word.indexOf("|")];
      return Array.from({ length: full.length - least }, (_, extra) => [full.slice(0, least + extra), full] as const);
    }),
);

/** `official.txt` lists the commands that come with Stata, with their abbreviations. */
const OFFICIAL_COMMANDS = wordSet(OFFICIAL);
const FOLLOWED = wordSet(`
  global local tempfile args syntax gettoken tokenize unab macro c_local do run include cd chdir mkdir copy unzipfile erase rm
  shell winexec confirm file graph  exit error webuse freduse python`);
const WITH_FILES = new Set(FILE_COMMANDS.keys().map((name) => name.split("_")[0]!));

export function fullName(spelled: string): string {
  return ABBREVIATIONS.get(spelled) ?? spelled;
}

export function isOfficial(name: string): boolean {
  return OFFICIAL_COMMANDS.has(name) || name.startsWith("_");
}

/** Whether a command of this name may touch a file or a macro. */
export function isFollowed(name: string): boolean {
  return FOLLOWED.has(name) || WITH_FILES.has(name);
}

/** The command, and how many words its name takes. */
export function fileCommandOf(name: string, second: string): [FileCommand, number] | undefined {
  const joined = FILE_COMMANDS.get(`${name}_${fullName(second)}`);
  const alone = FILE_COMMANDS.get(name);
  return joined ? [joined, second === "using" ? 1 : 2] : alone && [alone, 1];
}
