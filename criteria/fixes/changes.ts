/** The changes that would mend a problem with a path or a folder, to be tried in a second dry run. */
import type { Addition, Defect, Repair } from "../detector.ts";
import { isInPackage, resolvePath } from "../facts/dry-run/shipped.ts";
import type { Step } from "../facts/dry-run/steps.ts";
import type { Facts } from "../facts/facts.ts";
import { folderOf, foldersUpFrom, relativePath } from "../facts/paths.ts";
import type { Place } from "../facts/tree.ts";
import { hasKnownFolder, proofOf, replacementIn, wayBetween } from "./proof.ts";
import type { Change } from "./recheck.ts";

/** Safe to write into a command as it is. */
const PLAIN_PATH = /^[\w.][\w./-]*$/;

export function changeFor(problem: Defect, facts: Facts): Change | undefined {
  const { kind, place, edit } = problem;
  if (!place || !("entry" in place)) return undefined;
  const repairs = edit
    ? edited(edit, place, facts)
    : kind === "output-folder-absent" && problem.certain
    ? keptFolder(problem.absent!, place, facts)
    : kind === "wrong-working-folder" && problem.certain
    ? startedElsewhere(place, facts)
    : undefined;
  const leaves = ({ place: left, minor, kind: other }: Defect): boolean =>
    left !== undefined && "entry" in left && left.entry.path === place.entry.path && left.line === place.line &&
    (other === kind || (!minor && edit !== undefined));
  return repairs && { repairs, leaves };
}

function edited(edit: NonNullable<Defect["edit"]>, place: Place, facts: Facts): Repair[] | undefined {
  const replacement = replacementIn(edit, place);
  const proof = replacement && proofOf(replacement, facts);
  if (!proof) return undefined;
  const notes = proof.unplaced.map(whereToStart);
  return notes.every((note) => note !== undefined) ? [proof, ...notes] : undefined;
}

function whereToStart({ entry, folder, script }: Step): Addition | undefined {
  const path = `${folder}/${script}`;
  if (/[`\p{C}]/u.test(path)) return undefined;
  const append = ["", `The working directory for \`${path}\` is \`${folder}/\`.`];
  return { file: entry.path, append, says: `says to start ${script} in ${folder}/` };
}

/** Git keeps a folder only for a file in it. Where one differs only in letter case, the path may be at fault. */
function keptFolder(folder: string, { entry, line }: Place, facts: Facts): Repair[] | undefined {
  const { events, shipped } = facts.dryRun;
  const writes = events.filter((event) => event.action === "write" && event.entry === entry && event.line === line);
  const isSure = writes.every((write) => hasKnownFolder(write, facts)) &&
    writes.some(({ path }) => folderOf(path) === folder) &&
    foldersUpFrom(folder).every((above) => !shipped.inOtherCase(above) && !facts.tree.at(above));
  const append = ["This file keeps the folder, which the code writes to."];
  return isSure
    ? [{ file: `${folder}/.gitkeep`, append, says: "ships the folder that the code writes to" }]
    : undefined;
}

/** The command starts the script from the folder that its paths are written for, and leaves the reader's as it was. */
function startedElsewhere({ entry, line }: Place, { dryRun, tree }: Facts): Repair[] | undefined {
  const input = dryRun.inputs.find(({ read, meant }) => read.entry === entry && read.line === line && meant);
  const { run: { step }, script, spelled, folder } = input?.read ?? { run: {} };
  if (step?.source !== "command" || step.script || !script || folder !== step.folder || !isInPackage(folder)) {
    return undefined;
  }
  const right = foldersUpFrom(script.folder).find((base) => resolvePath(base, spelled!) === input!.meant!.path);
  const words = step.command.split(" ");
  const at = words.findIndex((word) => resolvePath(folder, word) === script.path);
  // Any other word may be a path too, and would be lost by the move.
  const isSimple = at >= 0 &&
    words.every((word, index) => index === at || /^[\w=-]+$/.test(word) && !tree.has(resolvePath(folder, word)));
  if (right === undefined || !isSimple) return undefined;
  const [there, back] = [wayBetween(folder, right), wayBetween(right, folder)];
  const start = relativePath(right, script.path);
  if (![there, back, start].every((path) => PLAIN_PATH.test(path))) return undefined;
  const to = `cd ${there} && ${words.with(at, at === 0 ? `./${start}` : start).join(" ")} && cd ${back}`;
  return [{ entry: step.entry, line: step.line, from: step.command, to }];
}
