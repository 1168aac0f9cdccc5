/** Runs the steps in order, each with its shipped results hidden. One that stops is repaired, and run again. */
import { join } from "node:path";
import type { Diagnosis, Repair, RunStatus } from "../../core/model/reproduction.ts";
import { fitsPattern, isAbsolute } from "../../criteria/facts/paths.ts";
import { baseName } from "../../core/package/names.ts";
import { canonicalJson } from "../../core/system/hash.ts";
import { buildEnvironment, type BuildOptions, type Plan, withTodaysVersions } from "./build/build.ts";
import type { BuildResult } from "./build/types.ts";
import { asDiagnosis, diagnose, type Failure, fromRoot } from "./diagnosis/diagnose.ts";
import { OBSTACLES } from "./diagnosis/obstacles.ts";
import { environmentRepair } from "./environment.ts";
import { type Confinement, launch, plain, type Ran } from "./launch.ts";
import { notAttempted } from "./outcome.ts";
import { type Change, repairsFor } from "./repairs.ts";
import type { Scratch } from "./scratch.ts";
import type { Obstacle, PlannedStep, RunSurvey } from "./steps/types.ts";
import { type Checkpoint, WorkingCopy } from "./working-copy.ts";

const MAX_REPAIRS_OF_A_STEP = 25;
/** Of all steps together. A longer run is not repeated just to try newer libraries. */
const MAX_SECONDS_TO_REPEAT = 600;
const MAX_OWN_LOGS = 20;
const OWN_LOG = /\.(?:log|Rout|out|err)$|(?:^|\/)(?:logs?\/.*|\w*log)\.txt$/;
/** No code reads these back, so one that was written over is new, even if it was not hidden. */
const NEVER_READ_BACK = /\.(?:png|pdf|svg|jpe?g|eps|tiff?|html|docx|ipynb|Rout)$/i;
/** An absent file cannot cause these. */
const OF_CODE_ALONE =
  /^(?:missing-package|syntax-error|python-2|machine-path|output-folder|missing-tool|package-unavailable)$/;

/** One way to run a step. */
interface Setup {
  step: PlannedStep;
  hidden: string[];
  /** Shipped files without which the step does not run. */
  needed: string[];
  /** With those for earlier steps. */
  changes: Change[];
  plan: Plan;
  built: BuildResult;
}

interface Attempt extends Setup {
  ran: Ran;
  failure?: Failure;
  wrote: string[];
}

export interface FinishedStep extends Pick<Setup, "step" | "hidden" | "needed"> {
  status: RunStatus;
  seconds: number;
  exitCode: number | null;
  diagnosis: Diagnosis | null;
  log?: string;
  wrote: string[];
}

/** All that an interrupted run needs to go on. Plain JSON, and not masked. */
export interface Journal {
  plan: Plan;
  finished: FinishedStep[];
  changes: Change[];
  repairs: Repair[];
  firstStop?: { step: number; diagnosis: Diagnosis; log: string };
  /** From before the step that is running. */
  checkpoint?: Checkpoint;
}

export interface ExecutionContext {
  survey: RunSurvey;
  shipped: string;
  scratch: Scratch<Journal>;
  confinement: Confinement;
  build: BuildOptions;
  onProgress?(stage: string, detail?: string): void;
  onNotice?(line: string): void;
}

export class Execution {
  copy!: WorkingCopy;
  /** Nothing has run since the checkpoint. */
  #isPristine = true;

  private constructor(readonly context: ExecutionContext, readonly journal: Journal, public built: BuildResult) {}

  /** `built` is the environment of `plan`. An interrupted run goes on in the one that it had come to. */
  static async run(context: ExecutionContext, plan: Plan, built: BuildResult): Promise<Execution> {
    const earlier = context.scratch.journal;
    const repaired = earlier && canonicalJson(earlier.plan) !== canonicalJson(plan)
      ? await buildEnvironment(earlier.plan, context.build)
      : built;
    const execution = earlier && repaired.environment
      ? new Execution(context, earlier, repaired)
      : new Execution(context, { plan, finished: [], changes: [], repairs: [] }, built);
    await execution.#runAll();
    await execution.#tryTodaysVersions();
    return execution;
  }

  async #runAll(): Promise<void> {
    const { journal, context: { survey: { steps }, scratch, shipped, onNotice } } = this;
    const resumed = journal.checkpoint && WorkingCopy.resume(shipped, join(scratch.folder, "first"));
    if (resumed) {
      onNotice?.(`Going on with an interrupted run, after ${journal.finished.length} of ${steps.length} steps.`);
    } else journal.finished = [];
    this.copy = resumed ?? this.#newCopy("first");
    if (resumed) await this.#rollBack();
    while (true) {
      this.#save();
      const step = steps[journal.finished.length];
      if (!step) return;
      const versions = journal.repairs.filter(({ kind }) => kind === "dated-versions").length;
      const finished = await this.#runStep(step);
      if (
        journal.finished.length > 0 && journal.repairs.filter(({ kind }) => kind === "dated-versions").length > versions
      ) {
        // All steps must have run on the versions that the report names.
        [journal.finished, journal.checkpoint] = [[], undefined];
        scratch.save(journal);
        this.copy = this.#newCopy("first");
      } else {
        journal.finished.push(finished);
        const took = finished.log === undefined ? "" : ` (${finished.seconds.toFixed(1)} s)`;
        onNotice?.(`Step ${journal.finished.length} of ${steps.length}: ${finished.status}${took}`);
      }
    }
  }

  /** Versions of the package's date give the fairest comparison, but a reader gets today's, so those decide `as_documented`. */
  async #tryTodaysVersions(): Promise<void> {
    const { journal, context: { survey, build, confinement, onProgress } } = this;
    const { finished } = journal;
    const isQuick = finished.reduce((sum, { seconds }) => sum + seconds, 0) <= MAX_SECONDS_TO_REPEAT;
    const isWhole = finished.length > 0 && finished.every(({ status }) => status === "ok");
    const plan = !journal.firstStop && isWhole && isQuick && withTodaysVersions(journal.plan, this.built, "Python");
    const environment = plan && (await buildEnvironment(plan, build)).environment;
    if (!environment || canonicalJson(environment.packages) === canonicalJson(this.built.environment!.packages)) return;
    const copy = this.#newCopy("today");
    for (const [index, { step }] of finished.entries()) {
      onProgress?.(`Trying today's versions, step ${index + 1} of ${survey.steps.length}`);
      const again = await launch(step, copy.workspace, environment, confinement);
      const failure = diagnose(again, [], {
        step,
        files: copy.files(survey.editable),
        environment,
        secrets: survey.secrets,
      });
      if (!failure) continue;
      // Any other stop may be due to the way that we installed them.
      if (!/^(?:changed-library|error|python-2|undefined-name)$/.test(failure.kind)) return;
      journal.firstStop = { step: index + 1, diagnosis: asDiagnosis(failure), log: again.log };
      journal.repairs.push({
        kind: "dated-versions",
        subject: "Python",
        step: index + 1,
        path: failure.path,
        line: failure.line,
        message: `Step ${
          index + 1
        } runs on versions of the package's date, and not on today's, which a reader gets. ${failure.message}`,
        fix: "Pin the version of every Python package, or ship a lock file.",
      });
      return;
    }
  }

  /** Runs the first `count` steps once more in a new copy, just as they ran. */
  async replay(
    name: string,
    count: number,
    stage: string,
  ): Promise<{ copy: WorkingCopy; wrote: string[]; logs: { step: number; text: string }[] }> {
    const { confinement, onProgress } = this.context;
    const [copy, wrote] = [this.#newCopy(name), new Set<string>()];
    const logs = [];
    for (const [index, { step, hidden, wrote: first }] of this.journal.finished.slice(0, count).entries()) {
      const { status } = this.journal.finished[index]!;
      if (status === "timed-out" || (first.length === 0 && status !== "ok")) continue;
      const label = `${stage}, step ${index + 1} of ${count}`;
      onProgress?.(label);
      for (const change of this.journal.changes) copy.apply(change);
      copy.workspace.hide(hidden);
      const before = copy.workspace.snapshot();
      const { exitCode, exceeded, log } = await launch(
        step,
        copy.workspace,
        this.built.environment!,
        confinement,
        (line) => onProgress?.(label, line),
      );
      const now = copy.writtenSince(before);
      // What a step leaves when it breaks off is no sample of its noise.
      const isAlike = !exceeded && exitCode === this.journal.finished[index]!.exitCode;
      if (isAlike) { for (const path of now) wrote.add(path); }
      if (isAlike) logs.push({ step: index + 1, text: log });
      copy.revert([...isAlike ? [] : now, ...hidden.filter((path) => !first.includes(path) || !now.includes(path))]);
    }
    return { copy, wrote: [...wrote], logs };
  }

  async #runStep(step: PlannedStep): Promise<FinishedStep> {
    const { journal } = this;
    const obstacle = step.obstacle ??
      step.reads.filter(({ isSure }) => isSure).map(({ path }) => this.#neverWritten(path)).find(Boolean);
    if (obstacle) return notAttempted(step, asDiagnosis(obstacle));
    const products = this.#products();
    const hidden = step.results.filter((path) => !products.has(path) && this.copy.workspace.fileAt(path));
    this.#isPristine = true;
    let attempt = await this.#attempt({
      step,
      hidden,
      needed: [],
      changes: journal.changes,
      plan: journal.plan,
      built: this.built,
    });
    const repairs: Repair[] = [];
    const seen = new Set<string>();
    const number = journal.finished.length + 1;
    while (
      attempt.failure && !attempt.failure.isObstacle && this.context.build.repair &&
      repairs.length < MAX_REPAIRS_OF_A_STEP
    ) {
      seen.add(signatureOf(attempt.failure));
      const better = await this.#repair(attempt, seen);
      if (!better) break;
      // Without a repair, it stopped only on the versions of a date that we had guessed.
      if (better.repair) {
        this.#noteStop(attempt);
        repairs.push({ ...better.repair, step: number });
      }
      attempt = better.attempt;
    }
    if (attempt.failure && !attempt.failure.isObstacle) this.#noteStop(attempt);
    Object.assign(journal, { changes: attempt.changes, plan: attempt.plan });
    journal.repairs.push(
      ...repairs.filter(({ message }) => journal.repairs.every((other) => other.message !== message)),
    );
    this.built = attempt.built;
    return this.#conclude(attempt);
  }

  /** Tries each repair that fits, and gives the first that gets the step further. */
  async #repair(
    stopped: Attempt,
    seen: ReadonlySet<string>,
  ): Promise<{ repair?: Omit<Repair, "step">; attempt: Attempt } | undefined> {
    const failure = stopped.failure!;
    const isFurther = ({ failure: next }: Attempt): boolean =>
      !next || (!seen.has(signatureOf(next)) &&
        !(next.kind !== "missing-package" && failure.kind !== "machine-path" && next.path === failure.path &&
          next.cell === failure.cell && next.line! < failure.line!));
    let isTried = false;
    for (const { repair, change } of repairsFor(failure, stopped.step, this.copy.files(this.context.survey.editable))) {
      const setup = "step" in change
        ? { step: { ...stopped.step, ...change.step } }
        : { changes: [...stopped.changes, change] };
      const attempt = await this.#attempt({ ...stopped, ...setup });
      // A new folder or link sets nothing back, so any other stop is a later one, even on an earlier line.
      const isPast = ("folder" in change || "link" in change) && attempt.failure &&
        !seen.has(signatureOf(attempt.failure));
      if (isPast || isFurther(attempt)) return { repair, attempt };
      isTried = true;
    }
    const other = environmentRepair(failure, stopped.plan, stopped.built, stopped.step.scripts);
    if (other && "refusal" in other) failure.message += ` ${other.refusal}`;
    else if (other) {
      const built = await buildEnvironment(other.plan, this.context.build);
      if (built.failure) failure.message += ` A repair was tried, and did not install: ${built.failure.message}`;
      else {
        const attempt = await this.#attempt({ ...stopped, plan: other.plan, built });
        if (isFurther(attempt)) return { repair: other.repair, attempt };
        isTried = true;
      }
    }
    // The copy must hold what the reported attempt left, and nothing of a repair that did not help.
    if (isTried && stopped.wrote.length > 0) Object.assign(stopped, { wrote: (await this.#launch(stopped)).wrote });
    else if (isTried) await this.#rollBack();
  }

  /** Runs a step until its hidden files are right: none that it needs, and all that it writes over. */
  async #attempt(setup: Setup): Promise<Attempt> {
    let attempt = await this.#launch(setup);
    let hasWidened = false;
    while (true) {
      const { failure, hidden, needed, wrote } = attempt;
      const suspects = failure ? this.#suspects(attempt) : [];
      if (suspects.length > 0) {
        const again = await this.#launch({ ...attempt, hidden: hidden.filter((path) => !suspects.includes(path)) });
        const didHelp = !again.failure || signatureOf(again.failure) !== signatureOf(failure!);
        // If they made no difference to the failure, the next attempt hides them again.
        if (!didHelp) {
          return {
            ...again,
            hidden,
            wrote: again.wrote.filter((path) => !suspects.includes(path) || NEVER_READ_BACK.test(path)),
          };
        }
        attempt = { ...again, needed: [...needed, ...suspects] };
        continue;
      }
      const more = failure || hasWidened ? [] : this.#unforeseen(attempt);
      if (more.length === 0) return attempt;
      hasWidened = true;
      attempt = await this.#launch({ ...attempt, hidden: [...hidden.filter((path) => wrote.includes(path)), ...more] });
    }
  }

  /** The hidden files whose absence may be what stopped the step. */
  #suspects({ failure, hidden, step, wrote }: Attempt): string[] {
    const absent = hidden.filter((path) => !wrote.includes(path) || this.copy.isEmpty(path));
    const named = failure!.spelled && fromRoot(failure!.spelled, step.notebook?.folder ?? step.folder);
    if (named && absent.includes(named)) return [named];
    if (OF_CODE_ALONE.test(failure!.kind)) return [];
    const mayBeRead = absent.filter((path) =>
      step.reads.some((read) => fitsPattern(path, read.path) || path.startsWith(`${read.path}/`))
    );
    // A limit is dear to reach twice, and only a cache saves work. Any other failure may come from a test for a file.
    if (!failure!.kind.endsWith("-limit")) {
      return failure!.kind === "missing-file" && !step.isOpaque ? mayBeRead : absent;
    }
    return mayBeRead.filter((path) => step.reads.some((read) => read.isCache && fitsPattern(path, read.path)));
  }

  /** Shipped files that the step wrote over, and so may have read or added to, or that it may have found up to date. */
  #unforeseen({ step, wrote, hidden, needed }: Attempt): string[] {
    const { survey } = this.context;
    const products = this.#products();
    const isUpdated = (path: string): boolean => step.reads.some((read) => read.isSure && read.path === path);
    const unclaimed = (): string[] =>
      [...survey.shippedResults.map(({ path }) => path), ...survey.manifest].filter((path) =>
        !survey.steps.some(({ results }) => results.includes(path))
      );
    const wroteNothing = wrote.length === 0 && (step.isOpaque || /\bg?make\b/.test(step.command));
    return (wroteNothing ? unclaimed() : wrote.filter((path) => !NEVER_READ_BACK.test(path))).filter((path) =>
      this.copy.isShipped(path) && !products.has(path) && !hidden.includes(path) && !needed.includes(path) &&
      !isUpdated(path) &&
      !step.scripts.includes(path)
    );
  }

  async #launch({ step, hidden, needed, changes, plan, built }: Setup): Promise<Attempt> {
    const { survey, confinement, onProgress } = this.context;
    if (!this.#isPristine) await this.#rollBack();
    const stage = `Step ${this.journal.finished.length + 1} of ${survey.steps.length}${
      this.#isPristine ? "" : ", again"
    }: ${step.command}`;
    this.#isPristine = false;
    const { copy } = this;
    for (const change of changes) copy.apply(change);
    copy.workspace.hide(hidden);
    const before = copy.workspace.snapshot();
    onProgress?.(stage);
    const ran = await launch(
      step,
      copy.workspace,
      built.environment!,
      confinement,
      (line) => onProgress?.(stage, line),
    );
    const wrote = copy.writtenSince(before);
    // One that was there before may hold the errors of the authors' own runs.
    const ownLogs = wrote.filter((path) => OWN_LOG.test(path) && !Object.hasOwn(before, path)).slice(0, MAX_OWN_LOGS)
      .map((path) => plain(copy.text(path)!));
    const failure = diagnose(ran, ownLogs, {
      step,
      files: copy.files(survey.editable),
      environment: built.environment!,
      secrets: survey.secrets,
    });
    // A file of that name elsewhere is a likelier cause than a step of which we know nothing.
    const hasNamesake = (path: string): boolean =>
      Object.keys(before).some((each) => baseName(each) === baseName(path));
    const earlier = failure?.kind === "missing-file" &&
      this.#neverWritten(failure.subject!, !hasNamesake(failure.subject!));
    return {
      step,
      hidden,
      needed,
      changes,
      plan,
      built,
      ran,
      wrote,
      failure: earlier ? { ...failure, ...earlier, isObstacle: true } : failure,
    };
  }

  /** Later steps go on from shipped files wherever this one left none, or none that is sure to be whole. */
  #conclude({ step, hidden, needed, ran, failure, wrote }: Attempt): FinishedStep {
    const later = this.context.survey.steps.slice(this.journal.finished.length + 1).flatMap(({ reads }) => reads);
    const products = this.#products();
    const unsound = wrote.filter((path) =>
      failure && !products.has(path) &&
      ((ran.exceeded && !this.copy.isWhole(path)) || this.copy.isEmpty(path) ||
        (this.copy.isShipped(path) &&
          later.some((read) => read.path === path || read.path.length > 5 && fitsPattern(path, read.path))))
    );
    // Code often clears a folder first, and then breaks off before it has filled it again.
    const lost = failure
      ? this.copy.workspace.changes(this.journal.checkpoint!.files).deleted.filter((path) => !products.has(path))
      : [];
    this.copy.revert([...unsound, ...lost, ...hidden.filter((path) => !wrote.includes(path))]);
    const updated = wrote.filter((path) =>
      step.reads.some((read) => read.isSure && read.path === path) && !hidden.includes(path) && !products.has(path) &&
      this.copy.isShipped(path) && !step.scripts.includes(path)
    );
    const status = !failure
      ? "ok"
      : failure.isObstacle
      ? "not-attempted"
      : ran.exceeded === "time"
      ? "timed-out"
      : "failed";
    return {
      step,
      hidden,
      needed: [...needed, ...updated],
      status,
      seconds: ran.seconds,
      exitCode: ran.exitCode,
      diagnosis: failure ? asDiagnosis(failure) : null,
      log: ran.log,
      wrote: wrote.filter((path) => !unsound.includes(path)),
    };
  }

  /** Why a file is absent, if an earlier step that did not finish was to write it. With `perhaps`, may have been to. */
  #neverWritten(path: string, perhaps = false): Obstacle | undefined {
    if (isAbsolute(path) || this.copy.workspace.fileAt(path) || this.copy.workspace.isFolder(path)) return undefined;
    const isLeftOut = this.context.survey.steps[this.journal.finished.length]!.reads.some((read) =>
      read.path === path && read.status === "missing"
    );
    const index = this.journal.finished.findLastIndex(({ status, step }) =>
      status !== "ok" && (step.writes.some((write) => write.path === path) ||
        (perhaps &&
          (step.writes.some((write) => fitsPattern(path, write.path) || path.startsWith(`${write.path}/`)) ||
            step.isOpaque || (!isLeftOut && step.scripts.length === 0))))
    );
    const isSure = this.journal.finished[index]?.step.writes.some((write) => write.path === path);
    return isSure === undefined ? undefined : OBSTACLES.earlierStep(path, index + 1, isSure);
  }

  #noteStop({ failure, ran }: Attempt): void {
    this.journal.firstStop ??= {
      step: this.journal.finished.length + 1,
      diagnosis: asDiagnosis(failure!),
      log: ran.log,
    };
  }

  #products(): Set<string> {
    return new Set(this.journal.finished.flatMap(({ wrote }) => wrote));
  }

  async #rollBack(): Promise<void> {
    const { journal } = this;
    if (!this.copy.rollBack(journal.checkpoint!, this.#products())) {
      journal.checkpoint = undefined;
      this.context.scratch.save(journal);
      this.copy = (await this.replay("first", journal.finished.length, "Starting over")).copy;
    }
    for (const change of journal.changes) this.copy.apply(change);
    this.#save();
  }

  #save(): void {
    this.journal.checkpoint = this.copy.checkpoint();
    this.context.scratch.save(this.journal);
  }

  #newCopy(name: string): WorkingCopy {
    const { survey, shipped, scratch } = this.context;
    const scripts = survey.editable.filter((path) => /\.(?:sh|bash)$/.test(path));
    return WorkingCopy.create(shipped, join(scratch.folder, name), [
      ...scripts,
      ...survey.steps.flatMap((step) => step.scripts),
    ]);
  }
}

function signatureOf({ kind, subject, path, line, cell }: Failure): string {
  return JSON.stringify([kind, subject, path, line, cell]);
}
