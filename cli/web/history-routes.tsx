/** What the store holds: checks, batches and benchmarks. */
import { Hono } from "hono";
import { BATCH, BATCH_ENTRY } from "../../agents/committee/identity.ts";
import { CHECK } from "../../agents/check/record.ts";
import { areVersions } from "../../agents/committee/resubmission.ts";
import { versionOf } from "../../agents/committee/version.ts";
import { loadCheck, withDecisions } from "../../agents/committee/decisions.ts";
import { refreshed } from "../../agents/committee/rounds.ts";
import { diffChecks } from "../../agents/evidence/diff.ts";
import { BENCH, loadRun } from "../../benchmarks/running/stored-runs.ts";
import type { BatchReport } from "../../core/model/batch.ts";
import { REPRODUCTION } from "../../core/model/reproduction.ts";
import { InputError } from "../../core/system/errors.ts";
import { compareText } from "../../core/system/hash.ts";
import { type Bundle, ifIntact } from "../../core/store/bundle.ts";
import { compareFiles } from "../../core/model/comparison.ts";
import { headlineOf } from "../../reports/bench/wording.ts";
import { BENCH_STYLE, benchBody } from "../../reports/bench/page.tsx";
import { Committee, TABLE_SCRIPT } from "../../reports/committee/page.tsx";
import { appPage, embedded } from "../../reports/web/frame.tsx";
import { HeatMap, heatOfChecks, heatsOfStudy } from "../../reports/web/heat-map.tsx";
import { Difference, History, RunTable } from "../../reports/web/history.tsx";
import { ListedChecks, matches } from "./listed-checks.ts";
import type { Workbench } from "./workbench.ts";

const PAGE_LENGTH = 50;

export function historyRoutes({ store }: Workbench): Hono {
  const app = new Hono();
  const checks = new ListedChecks(store);

  app.get("/history", (c) => {
    const { q: query = "", before, compare } = c.req.query();
    const ticked = [...new Set(c.req.queries("run"))].slice(0, PAGE_LENGTH);
    if (compare && ticked.length > 1) {
      return c.redirect(`/compare?${new URLSearchParams(ticked.map((id) => ["run", id]))}`);
    }
    const found = checks.matching(query, before ? store.find(before).digest : undefined).take(PAGE_LENGTH + 1)
      .toArray();
    const older = found.splice(PAGE_LENGTH).length > 0 ? found.at(-1)!.id : undefined;
    const elsewhere = store.list({ kind: CHECK }).filter(({ id }) =>
      ticked.includes(id) && found.every((run) => run.id !== id)
    );
    // The pages of older checks do not repeat the rest.
    const listed = (kind: string) => before ? [] : store.list({ kind }).filter(({ label }) => matches(query, label));
    const jobs = store.jobs().list().filter(({ stage, status, name }) =>
      !before && (stage === "plan" || status !== "done") && matches(query, name)
    );
    return c.html(appPage(
      { title: "History", tab: "History" },
      <History
        {...{ query, ticked, jobs, older }}
        isFirstPage={!before}
        error={compare && "Tick at least two checks to compare them."}
        batches={[...Map.groupBy(listed(BATCH), ({ label }) => label).values()].map(([latest]) => latest!)}
        reproductions={listed(REPRODUCTION).slice(0, 10 * PAGE_LENGTH)}
        checks={checks.described([...elsewhere, ...found])}
      />,
    ));
  });
  app.get("/compare", (c) => {
    const named = (c.req.queries("run") ?? []).slice(0, PAGE_LENGTH).map((name) => loadCheck(store, name))
      .sort((a, b) => compareText(a.listing.created_at, b.listing.created_at));
    const [before, after, third] = named;
    if (!before || !after) throw new InputError("Tick at least two checks in the history.");
    const isOnePackage = named.slice(1).every((bundle, at) => areVersions(named[at]!, bundle));
    if (third || !isOnePackage) {
      const columns = named.map((bundle) => ({ ...checks.naming(bundle.listing), ...withDecisions(store, bundle) }));
      return c.html(appPage(
        { title: "Side by side", tab: "History" },
        <>
          <h1>Side by side</h1>
          {!isOnePackage && (
            <p class="notice">These do not seem to be versions of one package, so nothing counts as fixed or broken.</p>
          )}
          <HeatMap {...heatOfChecks(columns)} />
        </>,
      ));
    }
    const diff = diffChecks(store, { earlier: before.listing.id, later: after.listing.id });
    // The folder that wraps a package is often named after its version.
    const filesOf = (bundle: Bundle) =>
      [...versionOf(bundle).files].map(([path, sha256]) => ({ path, sha256, size: 0 }));
    const files = compareFiles(filesOf(before), filesOf(after));
    return c.html(appPage({ title: "What changed", tab: "History" }, <Difference {...diff} files={files} />));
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
    const runs = store.list({ kind: BENCH }).map((run) => ({
      ...run,
      summary: ifIntact(() => headlineOf(loadRun(store, run.id))) ?? "altered",
    }));
    return c.html(appPage(
      { title: "Benchmarks", tab: "Benchmarks" },
      <>
        <h1>Benchmarks</h1>
        <p>
          A benchmark measures reprojury itself, and says nothing about your package. It checks packages whose right
          verdicts are known, and counts how often it agrees, how steady a jury is, and how long it all takes.
        </p>
        <p class="soft">
          Each <code>deno task bench</code>{" "}
          with this store appears here. The checks that it makes are kept out of the history.
        </p>
        {runs.length > 0 ? <RunTable name="Benchmark runs" runs={runs} path="/benchmarks" /> : <p>None has run yet.</p>}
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
