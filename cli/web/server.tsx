import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { InputError, messageOf } from "../../core/system/errors.ts";
import { AlteredEvidence } from "../../core/store/bundle.ts";
import { describeStoreFault } from "../../core/store/fault.ts";
import { NoSuchRun } from "../../core/store/store.ts";
import { terminalLines } from "../../reports/escape.ts";
import { pageMessage } from "../../reports/web/advice.ts";
import { APP_STYLE, appPage, Trouble } from "../../reports/web/frame.tsx";
import { printError } from "../output/print.ts";
import appScript from "./app.js" with { type: "text" };
import formsScript from "./forms.js" with { type: "text" };
import uploadsScript from "./uploads.js" with { type: "text" };
import { guard } from "./guard.ts";
import { agentRoutes } from "./agent-routes.tsx";
import { historyRoutes } from "./history-routes.tsx";
import { jobRoutes } from "./job-routes.tsx";
import { reproductionRoutes } from "./reproduction-routes.tsx";
import { runRoutes } from "./run-routes.tsx";
import { TooLarge } from "../../agents/committee/uploads.ts";
import type { Workbench } from "./workbench.ts";

/** Room for the longest summary, at nine bytes a character. */
const FORM_BYTES = 128 * 1024;
const SCRIPTS = { "/app.js": appScript, "/forms.js": formsScript, "/uploads.js": uploadsScript };
const STATUSES = [[TooLarge, 413], [NoSuchRun, 404], [InputError, 400], [AlteredEvidence, 409]] as const;

export function webApp(workbench: Workbench, token: string): Hono {
  const app = new Hono();
  const trouble = (title: string, message: string): string =>
    appPage({ title }, <Trouble title={title} message={message} />);
  app.use(guard(token));
  app.post(
    "*",
    bodyLimit({
      maxSize: FORM_BYTES,
      onError(): never {
        throw new TooLarge("The form is too long. Shorten its text.");
      },
    }),
  );
  app.get("/app.css", (c) => c.body(APP_STYLE, 200, { "Content-Type": "text/css; charset=utf-8" }));
  for (const [path, script] of Object.entries(SCRIPTS)) {
    app.get(path, (c) => c.body(script, 200, { "Content-Type": "text/javascript; charset=utf-8" }));
  }
  for (const routes of [jobRoutes, runRoutes, reproductionRoutes, historyRoutes, agentRoutes]) {
    app.route("/", routes(workbench));
  }
  app.notFound((c) => c.html(trouble("Not found", "There is no such page."), 404));
  app.onError((error, c) => {
    const status = error instanceof HTTPException
      ? error.status
      : STATUSES.find(([kind]) => error instanceof kind)?.[1] ?? 500;
    const code = error instanceof InputError ? error.code : undefined;
    const message = pageMessage({ code, message: describeStoreFault(error) ?? messageOf(error) });
    if (status === 500) printError(`reprojury: unexpected error: ${terminalLines(Deno.inspect(error))}\n`);
    return c.req.method === "PUT"
      ? c.json({ error: message }, status)
      : c.html(trouble(status === 404 ? "Not found" : "That did not work", message), status);
  });
  return app;
}
