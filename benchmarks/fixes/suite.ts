/** Applies each package's patch to a copy, and then its unfilled drafts, and counts the verdicts that change. */
import { Buffer } from "node:buffer";
import { appendFileSync, cpSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { runCheck } from "../../agents/check/run.ts";
import type { Row, SuiteResult } from "../../core/model/bench/result.ts";
import { InputError } from "../../core/system/errors.ts";
import type { CheckRun } from "../../core/model/report.ts";
import { locateSource } from "../../core/package/source.ts";
import { IN_MEMORY } from "../../core/store/location.ts";
import { counted } from "../../criteria/facts/words.ts";
import type { Corpus } from "../loading/corpus.ts";
import { countColumn } from "../running/figures.ts";
import { capture } from "../running/programs.ts";
import { scratchFolder } from "../running/scratch.ts";
import type { Session } from "../running/session.ts";

type Outcomes = Record<string, string>;

/** A criterion's outcome in one package: as it came, with the patch, and with the drafts too. */
interface Course {
  criterion: string;
  before: string;
  patched: string;
  drafted: string;
}

const COUNTS: Record<string, [label: string, test: (course: Course) => boolean]> = {
  failures: ["Failures", ({ before }) => before === "fail"],
  mended: ["Fixed by the patch", ({ before, patched }) => before === "fail" && patched === "pass"],
  newly_failing: ["Newly failing after it", ({ before, patched }) => before !== "fail" && patched === "fail"],
  hidden: ["Hidden by unfilled drafts", ({ patched, drafted }) => patched === "fail" && drafted !== "fail"],
};

export async function measureFixes(corpus: Corpus, session: Session): Promise<SuiteResult> {
  const courses: Course[] = [];
  for (const [at, pkg] of corpus.packages.entries()) {
    session.progress(`Patching package ${at + 1} of ${corpus.packages.length}`);
    courses.push(...await session.packageStep(pkg, { suite: "fixes", code: session.codeDigest }, coursesOf));
  }
  const countsIn = (some: Course[]): Row =>
    Object.fromEntries(Object.entries(COUNTS).map(([key, [, test]]) => [key, some.filter(test).length]));
  const columns = Object.entries(COUNTS).map(([key, [label]]) => countColumn(key, label));
  const rows = [...Map.groupBy(courses, ({ criterion }) => criterion)].map(([criterion, some]): Row => ({
    criterion,
    ...countsIn(some),
  }))
    .filter(({ mended, newly_failing, hidden }) => mended || newly_failing || hidden);
  return {
    key: "fixes",
    title: `Fixes on ${corpus.name}: ${counted(corpus.packages.length, "package")}`,
    figures: columns.map((column) => ({ ...column, value: countsIn(courses)[column.key] as number })),
    tables: corpus.totalsOnly ? [] : [{
      key: "criteria",
      title: "Where a verdict changes",
      columns: [{ key: "criterion", label: "Criterion" }, ...columns],
      rows,
    }],
    charts: [],
    notes: ["Fixed means that the rules then pass it. No patched package was run."],
    inputs: corpus.inputs,
  };
}

async function coursesOf(source: string): Promise<Course[]> {
  const { path, info } = locateSource(source);
  if (!info.isDirectory) {
    throw new InputError(`${path} is no folder, so it cannot be patched. Unpack it first.`);
  }
  using scratch = scratchFolder("fixes");
  const copy = join(scratch.path, "package");
  cpSync(path, copy, { recursive: true, verbatimSymlinks: true });
  const run = await runCheck({ source: copy, rulesOnly: true, store: IN_MEMORY, fixes: true });
  const [before, fixes] = [outcomesIn(run), run.fixes!];
  if (fixes.patch) await applyPatch(copy, fixes.patch, join(scratch.path, "fixes.patch"));
  const patched = fixes.patch ? await outcomesOf(copy) : before;
  for (const [name, text] of Object.entries(fixes.drafts)) {
    const wanted = name.replace("-sections", "");
    const target = join(
      copy,
      readdirSync(copy).find((other) => other.toLowerCase() === wanted.toLowerCase()) ?? wanted,
    );
    // Written through a link, it would land outside the copy.
    if (!lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink()) appendFileSync(target, `\n${text}`);
  }
  const drafted = await outcomesOf(copy);
  return Object.keys(before).map((criterion) => ({
    criterion,
    before: before[criterion]!,
    patched: patched[criterion]!,
    drafted: drafted[criterion]!,
  }));
}

async function outcomesOf(source: string): Promise<Outcomes> {
  return outcomesIn(await runCheck({ source, rulesOnly: true, store: IN_MEMORY }));
}

function outcomesIn({ report }: CheckRun): Outcomes {
  return Object.fromEntries(report.verdicts.map(({ criterion, outcome }) => [criterion, outcome]));
}

async function applyPatch(folder: string, patch: string, file: string): Promise<void> {
  Deno.writeFileSync(file, Buffer.from(patch, "latin1"));
  const { code, stdout } = await capture(["patch", "-p1", "--binary", "--fuzz=0", "--force", "-i", file], folder);
  if (code !== 0) throw new Error(`A patch did not apply: ${stdout}`);
}
