import { InputError } from "../../core/system/errors.ts";
import { ALL_CRITERIA } from "../../criteria/catalogue.ts";
import { judgementIn, type Label, type Labels, labelsByName } from "../loading/labels.ts";
import { NAME_COLUMNS } from "../loading/manifest.ts";
import { readTableFile, type TableRow } from "../loading/table-file.ts";

const LONGEST_RANGE = 100;

/** A label's `evidence` holds its pages, each as `pageName` writes it. */
export function readPaperLabels(path: string): { digest: string; byPaper: Labels["byPackage"] } {
  const table = readTableFile(path, NAME_COLUMNS);
  if (!table.columns.includes("criterion") || !table.columns.includes("label")) {
    throw new InputError(`${path} needs the columns criterion and label. Add them to its header.`);
  }
  return { digest: table.digest, byPaper: labelsByName(table, (row) => [labelIn(row)]) };
}

export function pageName(page: number): string {
  return `page ${page}`;
}

function labelIn({ cells, place }: TableRow): Label {
  const criterion = cells.criterion!.toLowerCase();
  if (!ALL_CRITERIA.some(({ id, scope }) => id === criterion && scope === "paper")) {
    throw new InputError(
      `${place}: "${criterion}" is no criterion of a paper's text. See \`reprojury criteria list --scope paper\`.`,
    );
  }
  const { label, sure, reason } = judgementIn({ cells, place });
  return { criterion, label, sure, evidence: pagesIn({ cells, place }).map(pageName), reason };
}

/** Any list of numbers and ranges, such as `3; 5-7`. */
function pagesIn({ cells: { pages = "" }, place }: TableRow): number[] {
  return [...pages.matchAll(/(\d+)(?: ?[-–] ?(\d+))?/g)].flatMap(([range, first, last = first]) => {
    const length = Number(last) - Number(first) + 1;
    if (length >= 1 && length <= LONGEST_RANGE) return Array.from({ length }, (_, at) => Number(first) + at);
    throw new InputError(`${place}: ${range} is no range of up to ${LONGEST_RANGE} pages. Write them as in 3; 5-7.`);
  });
}
