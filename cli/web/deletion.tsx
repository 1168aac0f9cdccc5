import type { Context } from "hono";
import { deleteRuns } from "../../agents/evidence/delete.ts";
import { aftermathLines } from "../../reports/evidence.ts";
import { appPage } from "../../reports/web/frame.tsx";
import { updateOutputs } from "../batch/output.ts";
import type { Workbench } from "./workbench.ts";

/** Goes on to the history, unless there is something more to tell. */
export function deleteAndReply(
  c: Context,
  { store, permissions }: Workbench,
  named: Parameters<typeof deleteRuns>[2],
): Response {
  const deletion = deleteRuns(store, permissions.store, named);
  updateOutputs(store, deletion);
  const lines = aftermathLines(deletion);
  if (lines.length === 0) return c.redirect("/history", 303);
  return c.html(appPage(
    { title: "Deleted", tab: "History" },
    <>
      <h1>Deleted</h1>
      <p class="notice">{lines.join("\n")}</p>
      <a href="/history">Back to the history</a>
    </>,
  ));
}
