/** The leaderboard of the agents in the store, and each of their runs. */
import { Hono } from "hono";
import { raw } from "hono/html";
import { TASK_RUN } from "../../agents/harness/bundle.ts";
import { buildLeaderboard } from "../../core/model/harness/leaderboard.ts";
import { attributeRuns, recordOf } from "../../core/model/harness/records.ts";
import type { RunResult } from "../../core/model/harness/result.ts";
import type { RunListing } from "../../core/store/store.ts";
import { sha256Hex } from "../../core/system/hash.ts";
import { LEADERBOARD_STYLE, leaderboardBody } from "../../reports/harness/page.tsx";
import { RUN_STYLE, RunList, RunView } from "../../reports/harness/run-page.tsx";
import { appPage, embedded } from "../../reports/web/frame.tsx";
import { plural } from "../../reports/wording.ts";
import type { Workbench } from "./workbench.ts";

const MAX_LISTED = 500;

const agentKey = (agent: string): string => sha256Hex(agent).slice(0, 12);
const runHref = ({ id }: RunListing): string => `/agents/runs/${id}`;

export function agentRoutes({ store }: Workbench): Hono {
  const app = new Hono();
  /** Newest first. */
  const stored = (label?: string) =>
    store.list({ kind: TASK_RUN, label })
      .map((listing) => ({ listing, result: store.load(listing.digest).json("result.json") as RunResult }));
  const latestScorings = () =>
    [...Map.groupBy(stored(), ({ result }) => `${result.task_id}/${result.run_id}`).values()].map(([latest]) =>
      latest!
    );

  app.get("/agents", (c) => {
    const records = latestScorings().map(({ result }) => recordOf(result));
    const runsHref = (agent: string, task?: string): string =>
      `/agents/runs?${new URLSearchParams({ agent: agentKey(agent), ...task && { task } })}`;
    return c.html(appPage(
      { title: "Agent leaderboard", tab: "Agents" },
      <>
        <h1>Agent leaderboard</h1>
        {records.length > 0
          ? embedded(LEADERBOARD_STYLE, leaderboardBody(buildLeaderboard(records), runsHref))
          : (
            <p class="soft">
              No agent has run yet. Each <code>reprojury run</code> and <code>reprojury suite</code>{" "}
              with this store appears here.
            </p>
          )}
      </>,
    ));
  });
  app.get("/agents/runs", (c) => {
    const all = latestScorings();
    const { agent, task } = c.req.query();
    const runs = attributeRuns(all.map(({ result }) => recordOf(result)))
      .map((run, index) => ({ ...run, href: runHref(all[index]!.listing) }))
      .filter((run) => (!agent || agentKey(run.agent) === agent) && (!task || run.task === task));
    if (task && runs.length === 1) return c.redirect(runs[0]!.href);
    return c.html(appPage(
      { title: "Runs", tab: "Agents" },
      <>
        <h1>{plural(runs.length, "run")}</h1>
        {runs.length > MAX_LISTED && (
          <p class="soft">These are the newest {MAX_LISTED}. The leaderboard links to those of each task.</p>
        )}
        <RunList runs={runs.slice(0, MAX_LISTED)} />
      </>,
    ));
  });
  app.get("/agents/runs/:id", (c) => {
    const bundle = store.load(store.find(c.req.param("id"), TASK_RUN).digest);
    const { kind, label, digest, created_at } = bundle.listing;
    if (kind !== TASK_RUN) return c.notFound();
    const { run_id, retry_of } = bundle.json("result.json") as RunResult;
    const related = stored(label).filter(({ listing }) => listing.digest !== digest).flatMap(({ listing, result }) => {
      const relation = result.run_id === run_id
        ? (listing.created_at > created_at ? "Scored again later" : "Scored earlier")
        : result.run_id === retry_of
        ? "Made in place of"
        : result.retry_of === run_id && "Made again";
      return relation ? [{ href: runHref(listing), relation, summary: listing.summary }] : [];
    });
    const fileHref = (name: string): string => `${runHref(bundle.listing)}/file?${new URLSearchParams({ name })}`;
    return c.html(appPage(
      { title: `Run of ${label}`, tab: "Agents", head: <style>{raw(RUN_STYLE)}</style> },
      <RunView {...{ bundle, related, fileHref }} />,
    ));
  });
  app.get("/agents/runs/:id/file", (c) => {
    const bundle = store.load(store.find(c.req.param("id"), TASK_RUN).digest);
    const name = c.req.query("name") ?? "";
    const content = bundle.listing.kind === TASK_RUN && bundle.bytes(name);
    if (!content) return c.notFound();
    const disposition = `attachment; filename="${name.split("/").at(-1)!.replace(/[^\w.-]/g, "_")}"`;
    return c.text(new TextDecoder().decode(content), 200, { "Content-Disposition": disposition });
  });
  return app;
}
