import type { Defect } from "../../detector.ts";
import type { Code } from "../code/code.ts";
import type { Dependencies } from "../dependencies/dependencies.ts";
import type { Docs } from "../docs/docs.ts";
import type { DryRun } from "../dry-run/dry-run.ts";
import type { Place, Tree } from "../tree.ts";

export interface EnvironmentInputs {
  tree: Tree;
  docs: Docs;
  code: Code;
  dryRun: DryRun;
  dependencies: Dependencies;
}

/** Something in the way of an install. Whether a reader meets it depends on what the docs say to install. */
export interface Obstacle
  extends Pick<Defect, "kind" | "subject" | "message" | "fix" | "certain" | "absent" | "minor"> {
  place: Place;
  /** The install goes through on some usual machines, or only warns, so it never blocks. */
  mayPass?: boolean;
}

/** A manifest that its own tool cannot read. */
export function unreadable(place: Place, form: string, error: unknown): Obstacle {
  const { line, mark } = error as { line?: number; mark?: { line: number } };
  return {
    kind: "broken-manifest",
    subject: form,
    place: { entry: place.entry, line: line ?? (mark ? mark.line + 1 : place.line) },
    message: `is not valid ${form}, so nothing can be installed from it`,
    fix: `Correct the syntax of ${place.entry.path}, or write it anew with the tool that made it.`,
    certain: true,
  };
}

/** A dependency that is taken from a folder which only its authors have. */
export function onAuthorsDisk(place: Place, name: string, path: string, fix: string): Obstacle {
  const message = `takes ${name} from ${path}, which is on the authors' machine`;
  return { kind: "local-requirement", subject: name, place, message, fix, certain: true };
}
