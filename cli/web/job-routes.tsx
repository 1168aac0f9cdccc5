/** Configuration, planning and execution. */
import { randomBytes } from "node:crypto";
import { dirname, isAbsolute, sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Context, Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { loadReviewed } from "../../agents/committee/decisions.ts";
import { ticketOf } from "../../agents/committee/uploads.ts";
import { deleteRuns } from "../../agents/evidence/delete.ts";
import { InputError } from "../../core/system/errors.ts";
import { sha256Hex } from "../../core/system/hash.ts";
import type { Job } from "../../core/model/job.ts";
import type { PlanReport } from "../../core/model/plan.ts";
import { paperFormOf } from "../../core/paper/source.ts";
import { runIdOf } from "../../core/store/bundle.ts";
import { pageMessage } from "../../reports/web/advice.ts";
import { Configuration, type Fields } from "../../reports/web/configuration.tsx";
import { Events, Execution, stageOf } from "../../reports/web/execution.tsx";
import { appPage } from "../../reports/web/frame.tsx";
import { markupOf } from "../../reports/web/parts.tsx";
import { Planning } from "../../reports/web/planning.tsx";
import { deleteAndReply } from "./deletion.tsx";
import { jobOf, offerOf } from "./form.ts";
import { choicesIn, choicesOf, fieldsOfRequest } from "./job-fields.ts";
import { fieldsOf, type Workbench } from "./workbench.ts";

/** Most jobs without a jury end sooner, and then need no page in between. */
const BRIEF_MS = 1500;

export function jobRoutes(workbench: Workbench): Hono {
  const { store, runner, uploads } = workbench;
  const app = new Hono();
  const configuration = async (sent: Fields | undefined, follows = sent?.follows?.[0], error?: string) => {
    const job = runner.jobs.get(sent?.replaces?.[0] ?? "");
    return appPage(
      { title: "New check", tab: "New check", step: "Configure" },
      <Configuration
        offer={await offerOf(workbench)}
        follows={follows ? loadReviewed(store, follows).report : undefined}
        {...{ job, sent, error }}
      />,
    );
  };
  const fieldsOfJob = (job: Job): Fields => {
    const { source, paper, heldPaper } = job.request;
    const isPaper = !paper && paperFormOf(source) !== undefined && !heldPaper;
    return {
      ...fieldsOfRequest({ ...job.request, choices: choicesOf(job, workbench) }, isPaper),
      held_paper: heldPaper ? [heldPaper] : [],
      replaces: [job.id],
    };
  };
  /** A job that failed is its form again, with all that was chosen. */
  const reopened = (job: Job): Promise<string> => {
    const uploaded = [job.request.source, job.request.paper ?? ""].filter(ticketOf);
    const message = uploaded.reduce((text, path) => text.replaceAll(dirname(path) + sep, ""), job.error ?? "");
    return configuration(fieldsOfJob(job), undefined, pageMessage({ code: job.error_code, message }));
  };
  const jobIn = (c: Context): Job => {
    const job = runner.jobs.get(c.req.param("id")!);
    if (!job) throw new HTTPException(404, { message: "This check is no longer stored." });
    return job;
  };
  const liveOf = (job: Job) => ({ job, events: runner.jobs.events(job.id), progress: runner.progressOf(job.id) });
  const show = async (c: Context, id: string): Promise<Response> => {
    await Promise.race([runner.ended(id), sleep(BRIEF_MS, null, { ref: false })]);
    return c.redirect(`/jobs/${id}`, 303);
  };
  const start = (c: Context, job: Job): Promise<Response> => {
    runner.start(job);
    return show(c, job.id);
  };
  const create = async (id: string, fields: Fields): Promise<void> => {
    const { tickets, ...job } = await jobOf(id, fields, workbench);
    // An upload of no stored job would be pruned.
    runner.jobs.save({ ...job, status: "cancelled" });
    for (const ticket of tickets) await uploads.claim(ticket, id);
    runner.start(job);
    const old = runner.jobs.get(fields.replaces?.[0] ?? "");
    const isSpent = old && (old.status === "failed" || isPlanned(old)) && !(old.run && store.reviewsOf(old.run)[0]);
    if (isSpent) deleteRuns(store, workbench.permissions.store, { job: old.id });
  };
  /** By the job's id, which is the same for a form that is sent twice. */
  const creating = new Map<string, Promise<void>>();
  const submit = async (c: Context, fields: Fields): Promise<Response> => {
    const id = fields.nonce?.[0] ? sha256Hex(JSON.stringify(fields)).slice(0, 12) : randomBytes(6).toString("hex");
    if (!creating.has(id) && !runner.jobs.get(id)) {
      creating.set(id, create(id, fields).finally(() => creating.delete(id)));
    }
    try {
      await creating.get(id);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return c.html(await configuration(fields, undefined, pageMessage(error)), 400);
    }
    return await show(c, id);
  };
  // A form that is sent twice, or from an old page, changes nothing.
  const proceed = async (c: Context, isDue: (job: Job) => boolean, change: Partial<Job> = {}): Promise<Response> => {
    const job = jobIn(c);
    return isDue(job) ? await start(c, { ...job, ...change }) : c.redirect(`/jobs/${job.id}`, 303);
  };
  const isPlanned = ({ stage, status }: Job): boolean => stage === "plan" && status === "done";

  app.get("/", async (c) => c.html(await configuration(undefined, c.req.query("follows"))));
  app.put("/uploads", async (c) => {
    const { name = "", folder, ticket, path = "" } = c.req.query();
    if (ticket) await uploads.receiveInto(ticket, path, c.req.raw);
    return c.json({ ticket: ticket || (folder ? uploads.openFolder(folder) : await uploads.receive(name, c.req.raw)) });
  });
  app.post("/jobs", async (c) => await submit(c, await fieldsOf(c)));
  app.post("/runs/:id/paper", async (c) => {
    const { report } = loadReviewed(store, c.req.param("id"));
    if (!report.held_paper) throw new InputError("This package holds no paper that is still to be judged.");
    const job = runner.jobs.list().find(({ run }) => run === report.bundle.digest);
    const source = report.sources[0]?.address ??
      (isAbsolute(report.package.source) ? report.package.source : store.find(report.run_id).label);
    const asked = job
      ? fieldsOfJob(job)
      : fieldsOfRequest({ source, choices: choicesIn(report, workbench), models: [] }, false);
    return await submit(c, {
      ...asked,
      ...await fieldsOf(c),
      held_paper: [report.held_paper],
      follows: [report.run_id],
    });
  });
  app.get("/jobs/:id/edit", async (c) => c.html(await reopened(jobIn(c))));
  app.get("/jobs/:id", async (c) => {
    const job = jobIn(c);
    if (job.status === "failed") return c.html(await reopened(job));
    if (job.status === "done" && job.stage === "check") return c.redirect(`/runs/${runIdOf(job.run!)}`, 303);
    if (isPlanned(job)) {
      const plan = store.load(job.plan_id!).json("plan.json") as PlanReport;
      return c.html(appPage({ title: `Plan for ${job.name}`, step: "Plan" }, <Planning job={job} plan={plan} />));
    }
    const head = job.status === "working" && (
      <noscript>
        <meta http-equiv="refresh" content="5" />
      </noscript>
    );
    return c.html(
      appPage({ title: job.name, step: job.stage === "plan" ? "Plan" : "Run", head }, <Execution {...liveOf(job)} />),
    );
  });
  app.get("/jobs/:id/live", (c) => {
    const live = liveOf(jobIn(c));
    return c.json({ status: live.job.status, stage: stageOf(live), html: markupOf(<Events {...live} />) });
  });
  const saidIn = async (c: Context): Promise<string | null> => (await fieldsOf(c)).say?.[0]?.trim() || null;
  app.post("/jobs/:id/say", async (c) => await proceed(c, isPlanned, { say: await saidIn(c) }));
  app.post("/jobs/:id/check", async (c) => await proceed(c, isPlanned, { stage: "check", say: await saidIn(c) }));
  app.post("/jobs/:id/resume", (c) => proceed(c, ({ status }) => status === "cancelled" || status === "failed"));
  app.post("/jobs/:id/cancel", async (c) => {
    const { id } = jobIn(c);
    await runner.cancel(id);
    return c.redirect(`/jobs/${id}`, 303);
  });
  app.post("/jobs/:id/delete", async (c) => {
    await runner.cancel(jobIn(c).id);
    return deleteAndReply(c, workbench, { job: jobIn(c).id });
  });
  return app;
}
