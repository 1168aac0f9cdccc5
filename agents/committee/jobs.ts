/** Runs the web app's plans and checks in the background. All that a page shows of them is in the store. */
import { join } from "node:path";
import { InputError, messageOf } from "../../core/system/errors.ts";
import type { Job, JobEvent } from "../../core/model/job.ts";
import type { JuryProgress } from "../../core/model/jury.ts";
import { majorityOn } from "../../core/model/reading.ts";
import { isRunning } from "../../core/system/process.ts";
import type { CheckRun } from "../../core/model/report.ts";
import { withoutSecrets } from "../../core/sources/redact.ts";
import type { JobTable } from "../../core/store/jobs.ts";
import { uploadsOf } from "../../core/store/uploads.ts";
import { copyHeldPaper } from "./held-paper.ts";
import { FOR_COMMITTEES, type Permissions } from "./order.ts";
import { runCheck } from "../check/run.ts";
import type { Activity, CheckRequest } from "../check/request.ts";
import { Turns } from "../check/jury/turns.ts";
import { runPlan } from "../check/plan.ts";

interface Running {
  cancel: AbortController;
  ended: Promise<void>;
  progress?: JuryProgress;
}

export class JobRunner {
  #running = new Map<string, Running>();
  #turns = new Turns();
  #isStopping = false;

  constructor(readonly jobs: JobTable, readonly permissions: Permissions & { store: string }) {}

  /** Takes up what a server that has ended left unfinished. Finished ballots are reused. */
  resume(): void {
    for (const job of this.jobs.list().reverse()) {
      if (job.status === "working" && (job.owner === Deno.pid || !isRunning(job.owner))) this.start(job);
    }
  }

  /** Does nothing to a job that is already under way. */
  start(given: Job): void {
    if (this.#running.has(given.id)) return;
    const job: Job = { ...given, status: "working", owner: Deno.pid, run: null, error: null, error_code: undefined };
    this.jobs.save(job);
    this.jobs.clearEvents(job.id);
    const cancel = new AbortController();
    const ended = this.#work(job, cancel.signal)
      .catch((error): Partial<Job> =>
        cancel.signal.aborted ? { status: "cancelled" } : {
          status: "failed",
          error: messageOf(error),
          error_code: error instanceof InputError ? error.code : undefined,
        }
      )
      .then((result) => {
        this.#running.delete(job.id);
        if (!this.#isStopping && this.jobs.get(job.id)) this.jobs.save({ ...job, ...result });
      }).catch((error) => console.error(`Job ${job.id} could not be stored: ${messageOf(error)}`));
    this.#running.set(job.id, { cancel, ended });
  }

  async cancel(id: string): Promise<void> {
    this.#running.get(id)?.cancel.abort();
    await this.ended(id);
    // Its owner may be long gone, with its id now another process's.
    const job = this.jobs.get(id);
    if (job?.status === "working") this.jobs.save({ ...job, status: "cancelled" });
  }

  async ended(id: string): Promise<void> {
    await this.#running.get(id)?.ended;
  }

  /** Ctrl-C reaches the readers too. What that does to a job is not recorded, so the next server takes it up. */
  stop(): void {
    this.#isStopping = true;
  }

  progressOf(id: string): JuryProgress | undefined {
    return this.#running.get(id)?.progress;
  }

  async #work(job: Job, signal: AbortSignal): Promise<Partial<Job>> {
    const { id, stage, request: { choices, follows, heldPaper, ...given }, plan_id, say } = job;
    const note = (...events: JobEvent[]): void => this.jobs.addEvents(id, events);
    const request: CheckRequest = {
      ...given,
      ...plan_id === null ? choices : { plan: plan_id },
      ...this.permissions,
      stamp: follows && { terms: "", files: null, follows },
      ...FOR_COMMITTEES,
      // Paths are absolute, and no folder here can be mistaken for an address.
      from: uploadsOf(this.permissions.store),
      signal,
      onNotice: (text) => note({ kind: "notice", text }),
    };
    if (heldPaper) request.paper = await copyHeldPaper(request, heldPaper, join(request.from!, id, "paper"));
    if (stage === "plan" || say) {
      const plan = await runPlan({ ...request, fresh: true, say: say ?? undefined, initial: choices });
      if (plan.plan_id === null) throw new Error(plan.warnings.at(-1)!.message);
      Object.assign(job, { plan_id: plan.plan_id, say: null });
      // Words that came with "Accept" are not passed over: if any had no effect, their writer sees the plan again.
      if (stage === "plan" || plan.not_understood.length > 0 || plan.changes.length === 0) {
        return { stage: "plan", status: "done" };
      }
      if (this.jobs.get(id)) this.jobs.save(job);
      return await this.#work(job, signal);
    }
    using ticket = this.#turns.ticket();
    const { report } = await runCheck({
      ...request,
      beforeJury(rules): Promise<void> {
        note(...findingsOf(rules));
        return ticket.wait(signal);
      },
      onActivity: (activity) => note(eventOf(activity)),
      onProgress: (progress) => void (this.#running.get(id)!.progress = progress),
    });
    if (!report.bundle.stored) throw new Error(report.warnings.at(-1)!.message);
    if (signal.aborted) return { status: "cancelled", run: report.bundle.digest };
    // A private link's key was needed only to resume.
    const [source, paper] = [withoutSecrets(given.source), given.paper && withoutSecrets(given.paper)];
    return {
      status: report.error ? "failed" : "done",
      error: report.error?.message ?? null,
      error_code: report.error?.code,
      run: report.bundle.digest,
      ...!report.error && { request: { ...job.request, source, paper } },
    };
  }
}

function findingsOf({ report }: CheckRun): JobEvent[] {
  return report.verdicts.map(({ criterion, lean, settled, evidence: [place], headline, reason }) => (
    {
      kind: "finding",
      criterion,
      lean,
      settled,
      ...lean === "not-applicable" ? { text: reason } : { place, text: headline },
    }
  ));
}

function eventOf(activity: Activity): JobEvent {
  if (activity.kind === "search") return activity;
  if (activity.kind === "reading") {
    return { kind: "reading", reading: { ...activity.poll, answer: majorityOn(activity.poll) } };
  }
  const { model, vote, counted, reason } = activity.ballot;
  return { kind: "ballot", criterion: activity.criterion, model, vote, counted, reason };
}
