import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { inputsOfRun } from "../../agents/check/inputs.ts";
import { BATCH, fileNameOf } from "../../agents/committee/identity.ts";
import { roundIn } from "../../agents/committee/rounds.ts";
import { exportForReviewer, holdsUnknownReviews } from "../../agents/evidence/export.ts";
import { infoOf } from "../../core/sandbox/paths.ts";
import { realPath } from "../../core/store/location.ts";
import { causeOf, InputError } from "../../core/system/errors.ts";
import { isOwnFile, writeOutput } from "../../core/system/output-file.ts";
import { Page } from "../../reports/layout.ts";
import { plural } from "../../reports/wording.ts";
import { callerPath } from "../options/paths.ts";
import { type ListOptions, outputPath, printAs } from "../output/report.ts";
import { existingStore } from "./existing-store.ts";

export function handOut(batch: string, ids: string[], options: ListOptions & { output: string }): void {
  using store = existingStore(options);
  const [latest] = store.list({ kind: BATCH, label: realPath(callerPath(batch)), limit: 1 });
  const round = latest && roundIn(store, latest.digest);
  if (!round) throw new InputError(`This store knows no batch in ${batch}. Give the --output of \`reprojury batch\`.`);
  const checked = round.rows.filter(({ check }) => check);
  const unknown = ids.find((id) => !checked.some((row) => row.id === id));
  if (unknown !== undefined) throw new InputError(`${batch} has no checked submission ${unknown}. See its table.`);
  const folder = callerPath(options.output);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new InputError(`Cannot make the folder ${folder}: ${causeOf(error)}. Choose another --output.`);
  }
  const files = checked.filter(({ id }) => ids.length === 0 || ids.includes(id)).map(({ id, check }) => {
    const { run_id } = check!;
    const path = outputPath(join(folder, `${fileNameOf(id)}.json`), options, {
      reads: inputsOfRun(store.load(run_id)),
    });
    if (infoOf(path) && (!isOwnFile("export", path) || holdsUnknownReviews(store, path))) {
      throw new InputError(`${path} holds what this store does not, and would be lost. Choose another --output.`);
    }
    return { id, run_id, path };
  });
  for (const { run_id, path } of files) writeOutput(path, exportForReviewer(store, run_id), { mode: 0o600 });
  printAs(
    options,
    { files },
    (screen) =>
      new Page(screen).add(`Wrote ${plural(files.length, "file")} to ${folder}, one for each submission.`)
        .add("Send each reviewer theirs, with the package. They start with `reprojury evidence import FILE`."),
  );
}
