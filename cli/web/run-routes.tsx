/** A stored check: its report, its review, and its exports. */
import { Hono } from "hono";
import { fileNameOf } from "../../agents/committee/identity.ts";
import { appendReview, loadReviewed, type ReviewedRun } from "../../agents/committee/review.ts";
import { reviewedLabels } from "../../benchmarks/loading/reviewed-labels.ts";
import { InputError } from "../../core/errors.ts";
import type { Store } from "../../core/store/store.ts";
import { exportBundles } from "../../core/store/transfer.ts";
import { csvTable, forExcel } from "../../reports/escape.ts";
import { renderCheck, type ReportFormat } from "../../reports/render.ts";
import { appPage, Deletion } from "../../reports/web/frame.tsx";
import { htmlReport, Report } from "../../reports/web/report.tsx";
import { type Refused, Reviewing } from "../../reports/web/reviewing.tsx";
import { FILE_SCREEN } from "../output.ts";
import { deleteWork } from "./deletion.ts";
import { fieldsOf, type Workbench } from "./workbench.ts";

const rendered = (format: ReportFormat) => (run: ReviewedRun): string =>
  renderCheck(run, { format, screen: FILE_SCREEN });

const EXPORTS: Record<string, [title: string, ending: string, make: (run: ReviewedRun, store: Store) => string]> = {
  html: ["HTML", "html", htmlReport],
  markdown: ["Markdown", "md", rendered("markdown")],
  csv: ["CSV", "csv", (run) => forExcel(rendered("csv")(run))],
  json: ["JSON", "json", rendered("json")],
  sarif: ["SARIF", "sarif", rendered("sarif")],
  evidence: [
    "Evidence",
    "evidence.json",
    ({ report }, store) => exportBundles(store.withReviews(report.bundle.digest)),
  ],
  labels: [
    "Labels",
    "labels.csv",
    ({ report }, store) => forExcel(csvTable(reviewedLabels(store, [report.run_id], "artifact").table)),
  ],
};

export function runRoutes(workbench: Workbench): Hono {
  const { store, reviewer } = workbench;
  const app = new Hono();
  const reviewing = (run: ReviewedRun, refused?: Refused): string =>
    appPage(
      { title: `Review ${run.report.package.name}`, step: "Review" },
      <Reviewing run={run} order={run.order} reviewer={reviewer} refused={refused} />,
    );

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
            <span class="soft">Export:</span>
            {offered.map(([format, [title]]) => <a href={`/runs/${run_id}/export/${format}`}>{title}</a>)}
          </div>
        </Report>
        <Deletion to={`/runs/${run_id}/delete`} what="this check with its reviews and uploads" />
      </>,
    ));
  });
  app.get("/runs/:id/review", (c) => c.html(reviewing(loadReviewed(store, c.req.param("id")))));
  app.post("/runs/:id/review", async (c) => {
    const { criterion: [criterion = ""] = [], outcome: [outcome] = [], reason: [reason] = [] } = await fieldsOf(c);
    const run = loadReviewed(store, c.req.param("id"));
    try {
      appendReview(store, run.report.run_id, { criterion, outcome, reason, reviewer });
    } catch (error) {
      if (!(error instanceof InputError) || !run.order.includes(criterion)) throw error;
      return c.html(reviewing(run, { criterion, outcome, reason, error: error.message }), 400);
    }
    const next = run.order[run.order.indexOf(criterion) + 1] ?? criterion;
    // Were only the fragment new, a browser would scroll, and not load the page again.
    return c.redirect(
      `/runs/${run.report.run_id}/review?decisions=${run.report.reviews.length + 1}#${encodeURIComponent(next)}`,
      303,
    );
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
  app.post("/runs/:id/delete", (c) => {
    deleteWork(workbench, { run: loadReviewed(store, c.req.param("id")).report.bundle.digest });
    return c.redirect("/history", 303);
  });
  return app;
}
