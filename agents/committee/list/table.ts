import { mask } from "../../../core/sensitive/masking.ts";
import { addressKey } from "../../../core/paper/links/addresses.ts";
import { isSourceAddress } from "../../../core/sources/address.ts";
import { listOf, shorten, uniqueBy } from "../../../criteria/facts/words.ts";
import type { Submission, SubmissionList } from "../submission.ts";
import { type Cell, isBlank, readCell } from "./cells.ts";
import { type Column, type Columns, columnsOf, type TableOptions } from "./columns.ts";
import { idIn, idsFor } from "./ids.ts";
import { isPaperAt } from "./locations.ts";
import { noticeOf, shown } from "./notices.ts";
import type { Row, Sheet } from "./sheets.ts";

/** A row, with only the columns that are needed. */
interface Listed {
  number: number;
  /** Empty where the row has none. */
  id: string;
  title: string;
  sources: Cell[];
  paper?: Cell;
  /** Its first source or paper, as typed. */
  lead?: string;
  isWithdrawn: boolean;
}

const MAX_TITLE_LENGTH = 300;
const YES = /^(?:y|yes|true|1|x|✓|✔|ja|wahr|deleted|withdrawn)$/i;
const GONE = /^(?:withdrawn|deleted)\b/i;

export function readTable(sheet: Sheet, options: TableOptions): SubmissionList {
  const body = { ...sheet, rows: sheet.rows.filter((row) => !isNoSubmission(row, sheet.headings)) };
  const columns = columnsOf(body, options);
  const folders = [options.folder, ...options.papers ? [options.papers] : []];
  const listed = body.rows.map((row) => listedOf(row, columns, folders));
  const nameOf = ({ id, number }: Listed): string => id || `row ${number}`;
  const current = listed.filter(({ isWithdrawn }) => !isWithdrawn);
  const kept = current.filter(({ id, lead }) => id || lead);
  const unnamed = kept.filter(({ id }) => !id);
  const madeIds = idsFor(unnamed.map(({ lead }) => lead!), new Set(kept.map(({ id }) => id)));
  const byId = [...Map.groupBy(kept, ({ id, lead }) => id || madeIds.get(lead!)!)];
  const submissions = byId.map(([id, rows]) => submissionOf(id, rows));
  const idsWhere = (fits: (rows: Listed[]) => boolean): string[] =>
    byId.flatMap(([id, rows]) => fits(rows) ? [id] : []);
  return {
    submissions,
    notices: listed.length === 0 ? [] : [
      columnsNotice(columns),
      ...noticeOf("Passed over as withdrawn or deleted", listed.filter((row) => row.isWithdrawn).map(nameOf)),
      ...noticeOf(
        "Passed over as having no id and no source",
        current.filter((row) => !row.id && !row.lead).map(nameOf),
      ),
      ...noticeOf("Named after the source, for want of an id", columns.id ? unnamed.map(nameOf) : []),
      ...noticeOf("Joined the rows that repeat an id", idsWhere((rows) => rows.length > 1)),
      ...noticeOf(
        "Left out addresses in running text that seem to lead to no package, in submissions",
        idsWhere((rows) => rows.some(({ sources }) => sources.some(({ stray }) => stray.length > 0))),
      ),
      ...noticeOf(
        "These papers are named but were not found, so put them beside the table or give --papers",
        options.papers ? [] : kept.flatMap(({ paper }) => paper?.missing ?? []),
      ),
    ],
  };
}

/** A header that is repeated where tables were pasted together, a comment, a fence, or a sum below the rows. */
function isNoSubmission({ cells }: Row, headings: readonly string[]): boolean {
  if (headings.length > 0 && headings.every((heading, index) => heading === (cells[index] ?? ""))) return true;
  return /^#+ \D|^```|^(?:grand )?totals?:?$/i.test(cells.find((cell) => cell !== "")!);
}

function listedOf({ number, cells }: Row, columns: Columns, folders: readonly string[]): Listed {
  const textOf = (column: Column | undefined): string => column ? cells[column.index] ?? "" : "";
  const cellOf = (column: Column): Cell => readCell(textOf(column), { folders, byAuthors: column.byAuthors });
  const sources = columns.sources.map(cellOf);
  const paper = columns.paper && cellOf(columns.paper);
  const typed = [...columns.sources, columns.paper].map(textOf).find((text) => !isBlank(text));
  const leads = [...sources, ...paper ? [paper] : []];
  const hasPath = leads.some(({ paths, missing, refusal }) => paths.length + missing.length > 0 || refusal);
  const lead = sources.flatMap(({ addresses }) => addresses)[0] ?? (hasPath ? typed : paper?.addresses[0]);
  const id = idIn(textOf(columns.id));
  // HotCRP writes "N/A" for the heading of a group. A sentence by itself is a remark below the table.
  const isRemark = !lead && id.includes(" ") && cells.filter((cell) => cell !== "").length === 1;
  return {
    number,
    id: isBlank(id) || !/[\p{L}\d]/u.test(id) || isRemark ? "" : id,
    title: textOf(columns.title).replace(/\s+/g, " "),
    sources,
    paper,
    lead,
    isWithdrawn: columns.marks.some((column) => (column.role === "status" ? GONE : YES).test(textOf(column))),
  };
}

function submissionOf(id: string, rows: readonly Listed[]): Submission {
  const sources = rows.flatMap((row) => row.sources);
  const papers = rows.flatMap(({ paper }) => paper ?? []);
  const paths = [...new Set(sources.flatMap(({ paths }) => paths))];
  const parts = [
    ...uniqueBy(sources.flatMap(({ addresses }) => addresses), addressKey),
    ...paths.filter((path) => !isPaperAt(path)),
  ];
  const [paper] = [...papers.flatMap(({ addresses, paths }) => [...paths, ...addresses]), ...paths.filter(isPaperAt)];
  const titles = uniqueBy(rows.filter(({ title }) => title !== ""), ({ title }) => title.toLowerCase());
  const [missing] = sources.flatMap((cell) => cell.missing);
  const problem = [...sources, ...papers].find(({ refusal }) => refusal)?.refusal ??
    (missing && `${shown(missing)} does not exist. Correct its row; paths start from the table's folder.`) ??
    (titles.length > 1
      ? `Rows ${listOf(titles.map(({ number }) => String(number)))} share this id but differ in title. ` +
        "Give each its own id, or name another column with --id-column."
      : undefined);
  return {
    id,
    ...(titles[0] && { title: shorten(mask(titles[0].title), MAX_TITLE_LENGTH) }),
    parts,
    ...(paper && { paper }),
    fromAuthors: [...parts, paper ?? ""].some(isSourceAddress),
    ...(problem && { problem }),
  };
}

function columnsNotice({ id, title, sources, paper }: Columns): string {
  const taken = [
    ...id ? [`ids from ${id.name}`] : [],
    ...title ? [`titles from ${title.name}`] : [],
    ...sources.length > 0 ? [`packages from ${sources.map(({ name }) => name).join(" with ")}`] : [],
    ...paper ? [`papers from ${paper.name}`] : [],
  ];
  const unnamed = id
    ? ""
    : " No column of ids was found, so they are made from the sources; name one with --id-column.";
  return `Took ${listOf(taken) || "no column"}.${unnamed}`;
}
