import { InputError } from "../../core/errors.ts";
import { ALL_CRITERIA } from "../../criteria/catalogue.ts";
import { judgementIn, type Label } from "../loading/labels.ts";
import { NAME_COLUMNS, nameOf } from "../loading/manifest.ts";
import { readTableFile, type TableRow } from "../loading/table-file.ts";

/** A label's `evidence` holds its pages, each as `pageName` writes it. */
export function readPaperLabels(path: string): { digest: string; byPaper: Map<string, Label[]> } {
  const { digest, columns, rows } = readTableFile(path, NAME_COLUMNS);
  if (!columns.includes("criterion") || !columns.includes("label")) {
    throw new InputError(`${path} needs the columns criterion and label.`);
  }
  const byPaper = new Map<string, Label[]>();
  for (const row of rows) {
    const [name, label] = [nameOf(row), labelIn(row)];
    const earlier = byPaper.get(name) ?? [];
    if (earlier.some(({ criterion }) => criterion === label.criterion)) {
      throw new InputError(`${row.place}: ${name} already has a label for ${label.criterion}. Delete one of them.`);
    }
    byPaper.set(name, [...earlier, label]);
  }
  return { digest, byPaper };
}

export function pageName(page: number | string): string {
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
  return { criterion, label, sure, evidence: cells.pages?.match(/\d+/g)?.map(pageName) ?? [], reason };
}
