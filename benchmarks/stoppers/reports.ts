/** Defects that people reported, and the rule by which a problem of ours is the same defect. */
import { InputError } from "../../core/system/errors.ts";
import type { Problem } from "../../core/model/problem.ts";
import { wordTable } from "../../criteria/facts/words.ts";
import type { CorpusPackage } from "../loading/corpus.ts";
import { type Commit, commitOf } from "../loading/manifest.ts";

export interface Report {
  kind: string;
  language: string;
  file: string;
  line: number;
  what: string;
  fixed?: Commit;
}

/** For each kind of report, the kinds of problem whose advice would mend it. */
const RIGHT_KINDS = wordTable(`
  missing-own-module: missing-module module-not-on-path wrong-case
  missing-own-function: missing-function undefined-name
  missing-imported-name: missing-imported-name missing-attribute
  missing-called-script: missing-script missing-file wrong-folder
  missing-data-file: missing-input missing-resource missing-file wrong-working-folder step-left-out
  missing-output-folder: output-folder-absent
  step-left-out: step-left-out step-out-of-order
  written-under-other-name: missing-input missing-resource missing-file
  missing-include: missing-file missing-script missing-module wrong-folder
  readme-missing-file: missing-script missing-file missing-manifest wrong-folder
  readme-bad-argument: unknown-option bad-choice missing-argument
  search-path-not-set: function-not-on-path module-not-on-path
  wrong-case: wrong-case
  hard-coded-path: machine-path
  undefined-name: undefined-name undefined-function missing-attribute
  undefined-argparse-attribute: undefined-option
  wrong-arguments: wrong-arguments
  syntax-error: syntax-error
  python2-code: python-2
  removed-api: removed-api
  undeclared-dependency: undeclared-dependency
  uninstallable-file-url: local-requirement
  uninstallable-name: uninstallable-name misspelt-name
  unparsable-manifest: broken-manifest wrong-installer
  conflicting-pins: conflicting-pins
  conda-build-strings: one-system-export
  docker-copy-missing: docker-copy-missing`);

/** Such a defect is one of the whole file, and a report cites only a sample of it. */
const OF_WHOLE_FILE = /^(?:python2-code|syntax-error|conda-build-strings|uninstallable-file-url)$/;
/** A statement or a command may start a little before the line that is at fault. */
export const MAX_LINES_APART = 2;

export function reportOf({ row, name, origin }: CorpusPackage): Report {
  const { kind = "", language = "", file = "", line = "", what = "", fixed_commit } = row?.cells ?? {};
  const place = row?.place ?? name;
  if (!file || !/^[1-9]\d*$/.test(line)) {
    throw new InputError(`${place} reports no defect. Fill in its file, line and kind.`);
  }
  if (!RIGHT_KINDS.has(kind)) {
    throw new InputError(`${place}: the kind is "${kind}". Write one of ${[...RIGHT_KINDS.keys()].join(", ")}.`);
  }
  const fixed = fixed_commit && typeof origin !== "string"
    ? commitOf({ place, cells: { repo: origin.url, commit: fixed_commit } }, ".")
    : undefined;
  return { kind, language, file, line: Number(line), what, fixed };
}

/** `text` is the reported line as it stands in the package. */
export function isReported(problem: Problem, report: Report, text: string): boolean {
  if (!RIGHT_KINDS.get(report.kind)!.includes(problem.kind)) return false;
  const isNear = OF_WHOLE_FILE.test(report.kind) || Math.abs((problem.line ?? NaN) - report.line) <= MAX_LINES_APART;
  return (problem.path === report.file && isNear) || namesSubject(text, problem.subject);
}

/** One absent module or file is reported once, though many lines use it. */
function namesSubject(text: string, subject: string): boolean {
  const name = subject.split("/").at(-1)!;
  return name.length >= 4 && (text.match(/[\w.-]+/g) ?? [] as string[]).includes(name);
}
