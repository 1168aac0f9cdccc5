/** The repairs that change the working copy, or where a step starts. Those of the environment are in `build/`. */
import { posix } from "node:path";
import type { Repair } from "../../core/model/reproduction.ts";
import { baseName } from "../../core/package/names.ts";
import { PACKAGE_FOLDER } from "../../core/sandbox/workspace.ts";
import { shellWord } from "../../core/system/shell-word.ts";
import { folderOf, foldersUpFrom, isAbsolute, joinPath, relativePath } from "../../criteria/facts/paths.ts";
import { type Failure, type Files, fromRoot, misnamedScript } from "./diagnosis/diagnose.ts";
import type { PlannedStep } from "./steps/types.ts";

/** Plain JSON, so that a second run can make it again. */
export type Change =
  | { folder: string }
  | { files: string[]; from: string; to: string }
  | { link: string; target: string }
  | { step: Partial<PlannedStep> };

export interface Proposal {
  /** Absent where the change only undoes something of our own doing. */
  repair?: Omit<Repair, "step">;
  change: Change;
}

/** The likeliest first. Only a run tells whether one helps. */
export function repairsFor(failure: Failure, step: PlannedStep, files: Files): Proposal[] {
  if (failure.kind === "machine-path") return machinePath(failure, step, files);
  if (failure.kind === "unquoted-name") return [inCommand(failure, step, failure.subject!, failure.subject!)];
  if (failure.kind === "wrong-case") return fileName(failure, step, files);
  if (failure.kind === "missing-file") {
    return [...projectRoot(failure, files), ...workingFolder(failure, step, files), ...fileName(failure, step, files)];
  }
  if (failure.kind !== "output-folder") return [];
  const { subject, path, line } = failure;
  const message = `${path ?? "The step"} writes into ${subject}/, which is not shipped. The folder was made.`;
  const made: Proposal = {
    repair: { kind: "output-folder", subject: subject!, path, line, message, fix: failure.fix! },
    // The package's parent can only be reached from inside.
    change: subject!.startsWith("../")
      ? { step: { settings: [...step.settings, `mkdir -p ${shellWord(posix.join(PACKAGE_FOLDER, subject!))}`] } }
      : { folder: subject! },
  };
  const isFromRoot = usesHere(failure, files);
  return isFromRoot ? [made] : [...workingFolder(failure, step, files), made];
}

function usesHere({ spelled, path }: Failure, files: Files): boolean {
  return Boolean(spelled?.startsWith(PACKAGE_FOLDER)) && /\bhere\(/.test(files.text(path ?? "") ?? "");
}

/** R's `here()` finds the root of a clone by its `.git`, which the working copy lacks. */
function projectRoot(failure: Failure, files: Files): Proposal[] {
  return usesHere(failure, files) && !files.isFolder(".git") ? [{ change: { folder: ".git" } }] : [];
}

function inCommand({ path, line, message, fix }: Failure, step: PlannedStep, written: string, meant: string): Proposal {
  const command = step.command.replace(written, () => shellWord(meant));
  return {
    repair: {
      kind: "file-name",
      subject: written,
      path,
      line,
      message: `${message} The step was run as: ${command}`,
      fix: fix!,
    },
    change: { step: { command } },
  };
}

/** The one file that a wrong name or path can mean. */
function fileName(failure: Failure, step: PlannedStep, files: Files): Proposal[] {
  const { subject: wanted, path, line } = failure;
  const misnamed = misnamedScript(wanted!, step);
  if (misnamed) {
    return [inCommand(failure, step, misnamed.written, relativePath(joinPath(step.folder), misnamed.meant))];
  }
  // Where one path only adds folders to the other, a file was moved. `train/a.csv` is no stand-in for `test/a.csv`.
  const isWithin = (short: string, long: string): boolean =>
    short.split("/").every((part) => long.split("/").includes(part));
  const [meant, other] = files.all.filter((each) =>
    failure.kind === "wrong-case"
      ? each.toLowerCase() === wanted!.toLowerCase()
      : baseName(each) === baseName(wanted!) && (isWithin(each, wanted!) || isWithin(wanted!, each))
  );
  const isMadeElsewhere = step.reads.some((read) => read.path === wanted && read.maker);
  if (!meant || other || isMadeElsewhere || /^(?:\/|\.\.)/.test(wanted!) || /\.(?:py|sh)$/.test(meant)) return [];
  const message = `${wanted} is not there. It was linked to ${meant}.`;
  return [{
    repair: { kind: "file-name", subject: wanted!, path, line, message, fix: `Read it from ${meant}.` },
    change: { link: wanted!, target: meant },
  }];
}

/** Another folder, from which the path that was not found leads somewhere. */
function workingFolder({ kind, spelled, subject, path, line }: Failure, step: PlannedStep, files: Files): Proposal[] {
  const start = joinPath(step.notebook?.folder ?? step.folder);
  if (!spelled || isAbsolute(fromRoot(spelled, start))) return [];
  const wanted = isAbsolute(spelled) ? posix.relative(posix.join(PACKAGE_FOLDER, start), spelled) : spelled;
  const isOutput = kind === "output-folder";
  const leads = (folder: string): boolean => {
    const target = joinPath(folder, wanted);
    if (!isOutput) return files.all.includes(target) || files.isFolder(target);
    return files.isFolder(fromRoot(spelled, start) === subject ? target : folderOf(target));
  };
  const script = step.scripts[0];
  const holders = isOutput
    ? []
    : files.all.filter((each) => each.endsWith(`/${joinPath(wanted)}`)).map((each) =>
      each.slice(0, -joinPath(wanted).length - 1)
    );
  const folders = new Set([...foldersUpFrom(folderOf(script ?? "")), ...holders.length === 1 ? holders : []]);
  return [...folders].filter((folder) => folder !== start && leads(folder)).map((folder) => {
    const name = (each: string): string => each ? `${each}/` : "the package's root";
    // The files that the command names must still be found.
    const command = step.command.replace(/(?<=^|[\s=])[\w.][\w./-]*\.\w+(?=\s|$)/g, (word) => {
      if (!files.all.includes(joinPath(start, word))) return word;
      const moved = relativePath(folder, joinPath(start, word));
      return shellWord(word.startsWith("./") ? `./${moved}` : moved);
    });
    const moved = step.notebook
      ? { ...step, notebook: { ...step.notebook, folder: folder || "." } }
      : { command, folder: folder || "." };
    const isOurGuess = /^(?:prose|inferred)$/.test(step.source) && !step.notebook;
    return {
      repair: isOurGuess ? undefined : {
        kind: "working-folder",
        subject: folder || ".",
        path,
        line,
        message: `${wanted} is not found from ${name(start)}, where the step starts. It was started in ${
          name(folder)
        }.`,
        fix: `Say that it runs in ${name(folder)}, or make its paths start at the script.`,
      },
      change: {
        step: {
          command: moved.command,
          folder: moved.folder,
          notebook: "notebook" in moved ? moved.notebook : undefined,
        },
      },
    };
  });
}

/** The start of the path stands for some folder of the package. */
function machinePath({ spelled: start, path, line }: Failure, step: PlannedStep, files: Files): Proposal[] {
  // Making folders fails at the first that is absent, and the code tells the rest.
  const longer = (files.text(path ?? "") ?? "").split(/["']/).filter((text) =>
    text.startsWith(`${start}/`) && !text.includes("\n")
  );
  const spelled = longer.find((text) => files.all.some((each) => text.endsWith(`/${each}`))) ??
    longer.find((text) => files.isFolder(baseName(text))) ?? start!;
  const parts = spelled.replace(/\/$/, "").split("/");
  const cuts = parts.map((_, at) => [parts.slice(0, at + 1).join("/"), parts.slice(at + 1).join("/")] as const).filter((
    [from],
  ) => /\w\/|^~\/|:\//.test(from + "/") && from.includes("/"));
  const isFile = /\.\w{1,8}$/.test(spelled);
  const namesakes = files.all.filter((each) => baseName(each) === parts.at(-1));
  const scriptFolder = folderOf(path ?? step.scripts[0] ?? "");
  const guesses: (readonly [from: string, to: string])[] = [
    ...cuts.filter(([, tail]) =>
      tail &&
      (files.all.includes(tail) || files.isFolder(tail) || (tail.includes("/") && files.isFolder(folderOf(tail))))
    ).slice(0, 1).map(([from]) => [from, ""] as const),
    ...isFile && namesakes.length === 1 ? [[folderOf(spelled), folderOf(namesakes[0]!)] as const] : [],
    // A working folder, or the folder of a file that is to be written.
    ...isFile
      ? step.writes.some((write) => baseName(write.path) === parts.at(-1)) ? [[folderOf(spelled), ""] as const] : []
      : ["", scriptFolder].map((to) => [parts.join("/"), to] as const),
  ];
  return [...new Map(guesses.map((guess) => [guess.join("\n"), guess])).values()].flatMap(([from, to]) => {
    const holders = files.code.filter((each) =>
      spellings(from).some((spelling) => files.text(each)?.includes(spelling))
    );
    if (holders.length === 0) return [];
    const message = `${from} is a folder on the authors' machine. It was replaced by ${
      to ? `${to}/` : "the package's root"
    } in ${holders.length === 1 ? holders[0] : `${holders.length} files`}.`;
    return [{
      repair: { kind: "machine-path", subject: from, path, line, message, fix: "Use paths from the package's root." },
      change: { files: holders, from, to: posix.join(PACKAGE_FOLDER, to) },
    }];
  });
}

/** As code writes a Windows path, and as a notebook's JSON then does. */
function spellings(path: string): string[] {
  return ["\\\\\\\\", "\\\\", "\\", "/"].map((separator) => path.replaceAll("/", separator));
}

/** The rest of each path gets forward slashes too. */
export function withPathReplaced(text: string, from: string, to: string): string {
  const pattern = new RegExp(
    `(?:${spellings(from).map(RegExp.escape).join("|")})(?![\\w-])((?:\\\\{1,4}[\\w .-]+)*)`,
    "g",
  );
  return text.replace(
    pattern,
    (whole, rest: string) => to + (whole.includes("\\") && !whole.startsWith(from) ? rest.replace(/\\+/g, "/") : rest),
  );
}
