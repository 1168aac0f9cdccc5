/** A stored reproduction, and its exports. None is started here: that takes the user's own command. */
import { Hono } from "hono";
import { raw } from "hono/html";
import { readReproduction } from "../../agents/reproduce/record.ts";
import { REPRODUCTION } from "../../core/model/reproduction.ts";
import { REPRODUCTION_EXPORTS } from "../../reports/reproduction/formats.ts";
import { REPRODUCTION_STYLE, ReproductionView, type StoredReproduction } from "../../reports/reproduction/page.tsx";
import { appPage, Deletion } from "../../reports/web/frame.tsx";
import type { Workbench } from "./workbench.ts";

export function reproductionRoutes({ store }: Workbench): Hono {
  const app = new Hono();
  const load = (name: string): StoredReproduction | undefined => {
    const bundle = store.load(store.find(name, REPRODUCTION).digest);
    return bundle.listing.kind === REPRODUCTION ? { report: readReproduction(bundle), bundle } : undefined;
  };
  app.get("/reproductions/:id", (c) => {
    const run = load(c.req.param("id"));
    if (!run) return c.notFound();
    const { run_id, package: { name } } = run.report;
    return c.html(appPage(
      { title: `Reproduction of ${name}`, tab: "History", head: <style>{raw(REPRODUCTION_STYLE)}</style> },
      <>
        <ReproductionView {...run}>
          <div class="row">
            <span class="soft">Export:</span>
            {Object.entries(REPRODUCTION_EXPORTS).map(([format, { title }]) => (
              <a href={`/reproductions/${run_id}/export/${format}`}>{title}</a>
            ))}
          </div>
        </ReproductionView>
        <Deletion to={`/runs/${run_id}/delete`} what="this reproduction with its logs" />
      </>,
    ));
  });
  app.get("/reproductions/:id/export/:format", async (c) => {
    const run = Object.hasOwn(REPRODUCTION_EXPORTS, c.req.param("format")) && load(c.req.param("id"));
    if (!run) return c.notFound();
    const { fileName, render } = REPRODUCTION_EXPORTS[c.req.param("format")]!;
    const name = fileName.startsWith(".") ? `reproduction-${run.report.run_id}${fileName}` : fileName;
    return c.text(await render(run), 200, { "Content-Disposition": `attachment; filename="${name}"` });
  });
  return app;
}
