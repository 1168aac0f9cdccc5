import { basename } from "node:path";
import { CHECK } from "../../agents/check/record.ts";
import { BATCH, partsOfLabel } from "../../agents/committee/identity.ts";
import { REVIEW } from "../../core/store/bundle.ts";
import { realPath } from "../../core/store/location.ts";
import type { RunListing, Store } from "../../core/store/store.ts";
import { InputError } from "../../core/system/errors.ts";
import { callerPath } from "../options/paths.ts";
import { printNote } from "../output/print.ts";

/** After a batch, `last` is its last check for every command, and never the table, which holds all submissions. */
export function runNamed(store: Store, name: string, kind?: string): RunListing {
  if (name.includes("#")) return submissionNamed(store, name);
  if (name !== "last") return store.find(name, kind);
  const isMeant = (run: RunListing): boolean =>
    run.kind === CHECK || (run.kind !== BATCH && run.kind !== REVIEW && !partsOfLabel(run.label));
  const run = store.list({ kind }).find(isMeant) ?? store.find(name, kind);
  const { output, id } = partsOfLabel(run.label) ?? {};
  if (output && run.kind === CHECK) printNote(`\`last\` is submission ${id}. Name another as ${basename(output)}#ID.`);
  return run;
}

/** The folder's name will do, as a reviewer has the chair's checks but not the chair's folder. */
function submissionNamed(store: Store, name: string): RunListing {
  const checks = store.list({ kind: CHECK }).flatMap((run) => {
    const { output, id } = partsOfLabel(run.label) ?? {};
    return output && name.endsWith(`#${id}`) ? [{ run, output, given: name.slice(0, -`#${id}`.length) }] : [];
  });
  const exact = checks.find(({ output, given }) => output === realPath(callerPath(given)));
  const alike = exact ? [exact] : checks.filter(({ output, given }) => basename(output) === given);
  const folders = [...new Set(alike.map(({ output }) => output))];
  if (folders.length === 1) return alike[0]!.run;
  throw new InputError(
    folders.length === 0
      ? `No stored check is of ${name}. Give a batch's output folder and a submission's id, as in round-1#12.`
      : `${name} fits the batches in ${folders.join(" and ")}. Give the folder's whole path.`,
  );
}
