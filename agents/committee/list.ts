import { dirname, resolve } from "node:path";
import { InputError } from "../../core/system/errors.ts";
import { infoOf } from "../../core/sandbox/paths.ts";
import { readFolder } from "./list/folder.ts";
import { readLines } from "./list/lines.ts";
import { withPapers } from "./list/papers.ts";
import { readListFile } from "./list/sheets.ts";
import { readTable } from "./list/table.ts";
import type { ListOptions, SubmissionList } from "./submission.ts";

/**
 * Reads a folder of submissions, a plain list or a table. It goes by names, and opens no package or paper.
 * Throws `InputError` if the whole list is unusable. A bad row gets a `problem`.
 */
export async function readSubmissions(path: string, options: ListOptions = {}): Promise<SubmissionList> {
  const papers = options.papers === undefined ? undefined : resolve(options.papers);
  if (papers && !infoOf(papers)?.isDirectory) {
    throw new InputError(`${options.papers} is no folder. Give --papers the folder that holds the papers.`);
  }
  const list = await readList(path, { ...options, papers });
  if (list.submissions.length === 0) {
    const next = "Give a folder of archives, subfolders or papers, or a list or table of their paths or addresses.";
    throw new InputError([`${path} holds no submission.`, ...list.notices, next].join(" "));
  }
  return withPapers(list, papers);
}

async function readList(path: string, options: ListOptions): Promise<SubmissionList> {
  const info = path === "" ? undefined : infoOf(path);
  if (!info) throw new InputError(`${path} does not exist. Give a folder of submissions, a list or a table.`);
  const file = info.isDirectory ? undefined : await readListFile(path, options);
  const folder = dirname(resolve(path));
  if (file?.sheet) return readTable(file.sheet, { ...options, path, folder });
  if (options.idColumn !== undefined || options.sourceColumn !== undefined) {
    throw new InputError(`${path} is no table, so it has no columns. Drop --id-column and --source-column.`);
  }
  if (file) return readLines(file.lines, folder);
  return readFolder(resolve(path), [...options.ignore ?? [], ...options.papers ? [options.papers] : []]);
}
