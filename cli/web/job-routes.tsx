/** Configuration, planning and execution. */
import { setTimeout as sleep } from "node:timers/promises";
import { type Context, Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { loadReviewed } from "../../agents/committee/decisions.ts";
import { InputError } from "../../core/system/errors.ts";
import type { Job } from "../../core/model/job.ts";
import type { PlanReport } from "../../core/model/plan.ts";
import { runIdOf } from "../../core/store/bundle.ts";
import { Configuration, type Fields } from "../../reports/web/configuration.tsx";
import { Events, Execution, stageOf } from "../../reports/web/execution.tsx";
import { appPage } from "../../reports/web/frame.tsx";
import { markupOf } from "../../reports/web/parts.tsx";
import { Planning } from "../../reports/web/planning.tsx";
import { deleteAndReply } from "./deletion.tsx";
import { jobOf, offerOf } from "./form.ts";
import { fieldsOf, type Workbench } from "./workbench.ts";

/** Most jobs without a jury end sooner, and then need no page in between. */
const BRIEF_MS = 1500;

export function jobRoutes(workbench: Workbench): Hono {
  const { store, runner, uploads } = workbench;
  const app = new Hono();
  const configuration = async (follows: string | undefined, sent?: Fields, error?: string): Promise<string> =>
    appPage(
      { title: "New check", tab: "New check", step: "Configure" },
      <Configuration
        offer={await offerOf(workbench)}
        follows={follows ? loadReviewed(store, follows).report : undefined}
        sent={sent}
        error={error}
      />,
    );
  const jobIn = (c: Context): Job => {
    const job = runner.jobs.get(c.req.param("id")!);
    if (!job) throw new HTTPException(404, { message: "This check is no longer stored. See the history." });
    return job;
  };
  const liveOf = (job: Job) => ({ job, events: runner.jobs.events(job.id), progress: runner.progressOf(job.id) });
  const start = async (c: Context, job: Job): Promise<Response> => {
    runner.start(job);
    await Promise.race([runner.ended(job.id), sleep(BRIEF_MS, null, { ref: false })]);
    return c.redirect(`/jobs/${job.id}`, 303);
  };
  // A form that is sent twice, or from an old page, changes nothing.
  const proceed = async (c: Context, isDue: (job: Job) => boolean, change: Partial<Job> = {}): Promise<Response> => {
    const job = jobIn(c);
    return isDue(job) ? await start(c, { ...job, ...change }) : c.redirect(`/jobs/${job.id}`, 303);
  };
  const isPlanned = ({ stage, status }: Job): boolean => stage === "plan" && status === "done";

  app.get("/", async (c) => c.html(await configuration(c.req.query("follows"))));
  app.put("/uploads", async (c) => c.json({ ticket: await uploads.receive(c.req.query("name") ?? "", c.req.raw) }));
  app.post("/jobs", async (c) => {
    const fields = await fieldsOf(c);
    try {
      const { tickets, ...job } = await jobOf(fields, workbench);
      for (const ticket of tickets) uploads.claim(ticket, job.id);
      return await start(c, job);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return c.html(await configuration(fields.follows?.[0], fields, error.message), 400);
    }
  });
  app.get("/jobs/:id", (c) => {
    const job = jobIn(c);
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
  app.post("/jobs/:id/say", async (c) => await proceed(c, isPlanned, { say: (await fieldsOf(c)).say?.[0] ?? null }));
  app.post("/jobs/:id/check", (c) => proceed(c, isPlanned, { stage: "check" }));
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
