/** A stored check: its report, its review, and its exports. */
import { Hono } from "hono";
import { fileNameOf } from "../../agents/committee/identity.ts";
import { readCheck } from "../../agents/check/record.ts";
import { loadReviewed, type ReviewedRun } from "../../agents/committee/decisions.ts";
import { areVersions, previousVersion } from "../../agents/committee/resubmission.ts";
import { appendReview, appendSummary, decideWaiver, StaleReview } from "../../agents/committee/review.ts";
import { exportRuns } from "../../agents/evidence/export.ts";
import { reviewedLabels } from "../../benchmarks/loading/reviewed-labels.ts";
import { compareChecks } from "../../core/model/comparison.ts";
import { ifIntact } from "../../core/store/bundle.ts";
import { InputError } from "../../core/system/errors.ts";
import type { Store } from "../../core/store/store.ts";
import { csvTable, forExcel } from "../../reports/escape.ts";
import { renderCheck, type ReportFormat } from "../../reports/render.ts";
import { pageMessage, withPageMessages } from "../../reports/web/advice.ts";
import { withShortPaths } from "../../reports/short-paths.ts";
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

/** These can go to the authors as they are. */
const SENDABLE = ["html", "markdown"];

/** A stored check knows only earlier ones at its own path. Those may be gone, or have been of another package. */
function comparedWithLast(store: Store, name: string): ReviewedRun {
  const run = loadReviewed(store, name);
  const { bundle: { digest }, since_last: stored, error } = run.report;
  const bundle = store.load(digest);
  const named = stored && store.list({ label: bundle.listing.label }).find(({ id }) => id === stored.run_id);
  if (error || (named && ifIntact(() => areVersions(store.load(named.digest), bundle)))) return run;
  const earlier = previousVersion(store, bundle);
  const since_last = earlier ? compareChecks(readCheck(earlier).report, readCheck(bundle).report) : null;
  return { ...run, report: { ...run.report, since_last } };
}

export function runRoutes(workbench: Workbench): Hono {
  const { store, reviewer } = workbench;
  const app = new Hono();
  const reviewing = (name: string, refused?: Refused): string => {
    const run = loadReviewed(store, name, { privateNotes: true });
    return appPage(
      { title: `Review ${run.report.package.name}`, step: "Review" },
      <Reviewing run={withPageMessages(run)} order={run.order} reviewer={reviewer} refused={refused} />,
    );
  };

  app.get("/runs/:id", (c) => {
    const run = comparedWithLast(store, c.req.param("id"));
    const { run_id, since_last, reviews, only } = run.report;
    const { held_paper } = withShortPaths(run).report;
    const others = Object.keys(EXPORTS).filter((format) =>
      !SENDABLE.includes(format) && (format !== "labels" || reviews.length > 0)
    );
    const download = (format: string) => <a href={`/runs/${run_id}/export/${format}`}>{EXPORTS[format]![0]}</a>;
    return c.html(appPage(
      { title: run.report.package.name, step: "Report" },
      <>
        <Report run={withPageMessages(run)}>
          <div class="row">
            <a class="button primary" href={`/runs/${run_id}/review`}>Review the verdicts</a>
            <a class="button" href={`/runs/${run_id}/review#summary`}>Write your summary</a>
            {since_last && <a class="button" href={`/compare?run=${since_last.run_id}&run=${run_id}`}>What changed</a>}
            <a class="button" href={`/?follows=${run_id}`}>Check a new version</a>
          </div>
          <div class="row downloads">
            <span>Download to send: {SENDABLE.map(download)}</span>
            <span>For programs and records: {others.map(download)}</span>
          </div>
          {held_paper && !only && (
            <form class="row notice" method="post" action={`/runs/${run_id}/paper`}>
              <input type="hidden" name="nonce" value={crypto.randomUUID()} />
              <span>
                The package seems to hold its paper, <code>{held_paper}</code>.
              </span>
              <button type="submit">Judge the paper too</button>
            </form>
          )}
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
  app.post("/runs/:id/summary", async (c) => {
    const [summary = ""] = (await fieldsOf(c)).summary ?? [];
    const { id } = store.find(c.req.param("id"));
    try {
      appendSummary(store, id, { summary, reviewer });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return c.html(reviewing(id, { subject: "summary", message: summary, error: pageMessage(error) }), 400);
    }
    return c.redirect(`/runs/${id}`, 303);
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
    const run = comparedWithLast(store, c.req.param("id"));
    const name = `${
      fileNameOf(run.report.package.name.toLowerCase().replace(/\.(?:zip|tar|tgz).*/, ""))
    }-${run.report.run_id}.${ending}`;
    return c.text(make(run, store), 200, { "Content-Disposition": `attachment; filename="${name}"` });
  });
  app.post("/runs/:id/delete", (c) => deleteAndReply(c, workbench, { runs: [store.find(c.req.param("id"))] }));
  return app;
}
