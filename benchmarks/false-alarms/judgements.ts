import { fileURLToPath } from "node:url";
import { InputError } from "../../core/system/errors.ts";
import { nameOf } from "../loading/manifest.ts";
import { readTableFile } from "../loading/table-file.ts";

export const BUNDLED_JUDGEMENTS: string = fileURLToPath(new URL("judgements.tsv", import.meta.url));

/** What someone who read the package made of a blocker. */
export interface Judgement {
  /** A documented step towards a result fails as written, or harm is done. */
  isTrue: boolean;
  reason: string;
}

export interface Judgements {
  digest: string;
  of(pkg: string, problem: string): Judgement | undefined;
}

export function readJudgements(path: string): Judgements {
  const { digest, rows } = readTableFile(path, ["problem"]);
  const judgements = new Map<string, Judgement>();
  for (const row of rows) {
    const { problem, judged = "", reason = "" } = row.cells;
    const key = `${nameOf(row)} ${problem}`;
    if (!/^(?:true|false)$/i.test(judged)) {
      throw new InputError(`${row.place}: the blocker is judged "${judged}". Write true or false, or delete the row.`);
    }
    if (judgements.has(key)) throw new InputError(`${row.place}: ${key} is judged twice. Delete one of the rows.`);
    judgements.set(key, { isTrue: judged.toLowerCase() === "true", reason });
  }
  return { digest, of: (pkg, problem) => judgements.get(`${pkg} ${problem}`) };
}
