/** What the store holds: checks, batches and benchmarks. */
import { isAbsolute } from "node:path";
import { Hono } from "hono";
import { BATCH, BATCH_ENTRY, partsOfLabel } from "../../agents/committee/identity.ts";
import { CHECK, checkEntry } from "../../agents/check/record.ts";
import { loadReviewed } from "../../agents/committee/decisions.ts";
import { refreshed } from "../../agents/committee/rounds.ts";
import { diffChecks } from "../../agents/evidence/diff.ts";
import { BENCH, loadRun } from "../../benchmarks/running/stored-runs.ts";
import type { BatchReport } from "../../core/model/batch.ts";
import { REPRODUCTION } from "../../core/model/reproduction.ts";
import { InputError } from "../../core/system/errors.ts";
import { compareText } from "../../core/system/hash.ts";
import { AlteredEvidence } from "../../core/store/bundle.ts";
import type { RunListing } from "../../core/store/store.ts";
import { BENCH_STYLE, benchBody } from "../../reports/bench/page.tsx";
import { Committee, TABLE_SCRIPT } from "../../reports/committee/page.tsx";
import { appPage, embedded } from "../../reports/web/frame.tsx";
import { HeatMap, heatOfChecks, heatsOfStudy } from "../../reports/web/heat-map.tsx";
import { Difference, History, type Listed, RunTable } from "../../reports/web/history.tsx";
import type { Workbench } from "./workbench.ts";

const PAGE_LENGTH = 50;

export function historyRoutes({ store }: Workbench): Hono {
  const app = new Hono();
  const named = (run: RunListing): Listed => {
    try {
      const { name } = checkEntry(store.load(run.digest), "run.json").package;
      const submission = isAbsolute(run.label) && partsOfLabel(run.label)?.id;
      return { ...run, name: submission && !name.startsWith(submission) ? `${submission}: ${name}` : name };
    } catch (error) {
      if (error instanceof AlteredEvidence) return { ...run, name: run.label, summary: "altered" };
      throw error;
    }
  };

  app.get("/history", (c) => {
    const before = c.req.query("before");
    const checks = store.list({ kind: CHECK, before: before && store.find(before).digest, limit: PAGE_LENGTH + 1 });
    const jobs = store.jobs().list().filter(({ stage, status }) => stage === "plan" || status !== "done");
    const older = checks.splice(PAGE_LENGTH).length > 0 ? checks.at(-1)!.id : undefined;
    return c.html(
      appPage(
        { title: "History", tab: "History" },
        <History
          jobs={jobs}
          batches={[...Map.groupBy(store.list({ kind: BATCH }), ({ label }) => label).values()].map(([latest]) =>
            latest!
          )}
          reproductions={store.list({ kind: REPRODUCTION, limit: 10 * PAGE_LENGTH })}
          checks={checks.map(named)}
          older={older}
        />,
      ),
    );
  });
  app.get("/compare", (c) => {
    const reports = (c.req.queries("run") ?? []).slice(0, PAGE_LENGTH).map((name) => loadReviewed(store, name).report)
      .sort((a, b) => compareText(a.created_at, b.created_at));
    const [before, after, third] = reports;
    if (!before || !after) throw new InputError("Tick at least two checks in the history.");
    if (third) {
      return c.html(appPage(
        { title: "Heat map", tab: "History" },
        <>
          <h1>Heat map</h1>
          <HeatMap {...heatOfChecks(reports)} />
        </>,
      ));
    }
    const diff = diffChecks(store, { earlier: before.run_id, later: after.run_id });
    return c.html(appPage({ title: "What changed", tab: "History" }, <Difference {...diff} />));
  });
  app.get("/committee.js", (c) => c.body(TABLE_SCRIPT, 200, { "Content-Type": "text/javascript; charset=utf-8" }));
  app.get("/batches/:id", (c) => {
    const { digest, kind } = store.find(c.req.param("id"), BATCH);
    if (kind !== BATCH) return c.notFound();
    return c.html(
      appPage(
        { title: "Committee table", tab: "History", wide: true },
        <>
          <Committee
            batch={refreshed(store, store.load(digest).json(BATCH_ENTRY) as BatchReport)}
            reportOf={({ check }) => `/runs/${check!.run_id}`}
            reproductionOf={({ check }) => `/reproductions/${check!.reproduction!.run_id}`}
          />
          <script type="module" src="/committee.js" />
        </>,
      ),
    );
  });
  app.get("/benchmarks", (c) => {
    const runs = store.list({ kind: BENCH });
    return c.html(appPage(
      { title: "Benchmarks", tab: "Benchmarks" },
      <>
        <h1>Benchmarks</h1>
        <p class="soft">
          Each <code>deno task bench</code> with this store appears here. A consistency study has a heat map.
        </p>
        {runs.length > 0 && <RunTable name="Benchmark runs" runs={runs} path="/benchmarks" />}
      </>,
    ));
  });
  app.get("/benchmarks/:id", (c) => {
    const run = loadRun(store, c.req.param("id"));
    const ballots = run.results.flatMap(({ tables }) => tables).find(({ key }) => key === "ballots");
    return c.html(appPage(
      { title: `Benchmark: ${run.suite}`, tab: "Benchmarks" },
      <>
        <h1>Benchmark: {run.suite}</h1>
        {embedded(BENCH_STYLE, benchBody([run]))}
        {ballots && heatsOfStudy(ballots).map((heat) => <HeatMap {...heat} />)}
      </>,
    ));
  });
  return app;
}
