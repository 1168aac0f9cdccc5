/** A stored check: its report, its review, and its exports. */
import { Hono } from "hono";
import { fileNameOf } from "../../agents/committee/identity.ts";
import { loadReviewed, type ReviewedRun } from "../../agents/committee/decisions.ts";
import { appendReview, decideWaiver, StaleReview } from "../../agents/committee/review.ts";
import { exportRuns } from "../../agents/evidence/export.ts";
import { reviewedLabels } from "../../benchmarks/loading/reviewed-labels.ts";
import { InputError } from "../../core/system/errors.ts";
import type { Store } from "../../core/store/store.ts";
import { csvTable, forExcel } from "../../reports/escape.ts";
import { renderCheck, type ReportFormat } from "../../reports/render.ts";
import { appPage, Deletion } from "../../reports/web/frame.tsx";
import { htmlReport, Report } from "../../reports/web/report.tsx";
import { type Refused, Reviewing } from "../../reports/web/reviewing.tsx";
import { FILE_SCREEN } from "../output/print.ts";
import { deleteAndReply } from "./deletion.tsx";
import { fieldsOf, type Workbench } from "./workbench.ts";

const rendered = (format: ReportFormat) => (run: ReviewedRun): string =>
  renderCheck(run, { format, screen: FILE_SCREEN });

const EXPORTS: Record<string, [title: string, ending: string, make: (run: ReviewedRun, store: Store) => string]> = {
  html: ["HTML", "html", (run) => htmlReport(run)],
  markdown: ["Markdown", "md", rendered("markdown")],
  csv: ["CSV", "csv", (run) => forExcel(rendered("csv")(run))],
  json: ["JSON", "json", rendered("json")],
  sarif: ["SARIF", "sarif", rendered("sarif")],
  evidence: [
    "Evidence",
    "evidence.json",
    ({ report }, store) => exportRuns(store, [store.find(report.run_id)]),
  ],
  labels: [
    "Labels",
    "labels.csv",
    ({ report }, store) => forExcel(csvTable(reviewedLabels(store, [report.run_id], { scope: "artifact" }).table)),
  ],
};

export function runRoutes(workbench: Workbench): Hono {
  const { store, reviewer } = workbench;
  const app = new Hono();
  const reviewing = (name: string, refused?: Refused): string => {
    const run = loadReviewed(store, name, { privateNotes: true });
    return appPage(
      { title: `Review ${run.report.package.name}`, step: "Review" },
      <Reviewing run={run} order={run.order} reviewer={reviewer} refused={refused} />,
    );
  };

  app.get("/runs/:id", (c) => {
    const run = loadReviewed(store, c.req.param("id"));
    const { run_id, since_last, reviews } = run.report;
    const offered = Object.entries(EXPORTS).filter(([format]) => format !== "labels" || reviews.length > 0);
    return c.html(appPage(
      { title: run.report.package.name, step: "Report" },
      <>
        <Report run={run}>
          <div class="row">
            <a class="button primary" href={`/runs/${run_id}/review`}>Review the verdicts</a>
            {since_last && <a class="button" href={`/compare?run=${since_last.run_id}&run=${run_id}`}>What changed</a>}
            <a class="button" href={`/?follows=${run_id}`}>Check a new version</a>
            <span class="soft">Export:</span>
            {offered.map(([format, [title]]) => <a href={`/runs/${run_id}/export/${format}`}>{title}</a>)}
          </div>
        </Report>
        <Deletion to={`/runs/${run_id}/delete`} what="this check with its reviews and uploads" />
      </>,
    ));
  });
  app.get("/runs/:id/review", (c) => c.html(reviewing(c.req.param("id"))));
  app.post("/runs/:id/review", async (c) => {
    const fields = await fieldsOf(c);
    const [criterion = "", seen = "", outcome, severity, reason, message] = [
      "criterion",
      "seen",
      "outcome",
      "severity",
      "reason",
      "message",
    ]
      .map((name) => fields[name]?.[0]);
    const run = loadReviewed(store, c.req.param("id"));
    const standing = run.report.verdicts.find((verdict) => verdict.criterion === criterion);
    try {
      appendReview(store, run.report.run_id, {
        criterion,
        seen,
        outcome,
        // The form sends these even where they are hidden, or were filled in for another outcome.
        severity: outcome === "fail" ? severity : undefined,
        message: message === (standing?.review ?? standing?.earlier_review)?.message ? undefined : message,
        reason,
        reviewer,
      });
    } catch (error) {
      if (!(error instanceof InputError) || !standing) throw error;
      const isStale = error instanceof StaleReview;
      const refused = {
        subject: criterion,
        reason,
        message,
        error: error.message,
        ...!isStale && { outcome, severity },
      };
      return c.html(reviewing(run.report.run_id, refused), isStale ? 409 : 400);
    }
    const next = run.order[run.order.indexOf(criterion) + 1] ?? criterion;
    // Were only the fragment new, a browser would scroll, and not load the page again.
    return c.redirect(
      `/runs/${run.report.run_id}/review?decisions=${run.report.reviews.length + 1}#${encodeURIComponent(next)}`,
      303,
    );
  });
  app.post("/runs/:id/waiver", async (c) => {
    const fields = await fieldsOf(c);
    const [waiver = "", seen = "", outcome, reason, message] = ["waiver", "seen", "outcome", "reason", "message"]
      .map((name) => fields[name]?.[0]);
    const { id } = store.find(c.req.param("id"));
    try {
      if (outcome !== "accepted" && outcome !== "refused") throw new InputError("Choose to accept or to refuse it.");
      decideWaiver(store, id, { waiver, seen, accepted: outcome === "accepted", reason, message, reviewer });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const refused = { subject: `waiver ${waiver}`, reason, message, error: error.message };
      return c.html(reviewing(id, refused), error instanceof StaleReview ? 409 : 400);
    }
    return c.redirect(`/runs/${id}/review`, 303);
  });
  app.get("/runs/:id/export/:format", (c) => {
    if (!Object.hasOwn(EXPORTS, c.req.param("format"))) return c.notFound();
    const [, ending, make] = EXPORTS[c.req.param("format")]!;
    const run = loadReviewed(store, c.req.param("id"));
    const name = `${
      fileNameOf(run.report.package.name.toLowerCase().replace(/\.(?:zip|tar|tgz).*/, ""))
    }-${run.report.run_id}.${ending}`;
    return c.text(make(run, store), 200, { "Content-Disposition": `attachment; filename="${name}"` });
  });
  app.post("/runs/:id/delete", (c) => deleteAndReply(c, workbench, { runs: [store.find(c.req.param("id"))] }));
  return app;
}
