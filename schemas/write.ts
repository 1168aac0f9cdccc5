/** `deno task schemas` writes the JSON Schemas in this folder from the schemas that the code validates with. */
import * as z from "zod";
import { GRANTS_FILE } from "../agents/harness/grant-options.ts";
import { REQUEST, REQUEST_V2, TASK, TASK_V2 } from "../agents/harness/task.ts";
import { RESULT, WRITTEN_TELEMETRY } from "../core/model/harness/result.ts";
import { REPRODUCTION_REPORT } from "../core/model/reproduction-schema.ts";

/** With `output`, what has a default is always there. */
function published(schema: z.ZodType, title: string, description: string, io: "input" | "output" = "input"): object {
  const { $schema, ...rest } = z.toJSONSchema(schema, { io });
  return { $schema, title: title.includes("version") ? title : `${title}, version 1`, description, ...rest };
}

export const SCHEMA_FILES: Record<string, object> = {
  "task-v1.schema.json": published(
    TASK,
    "Task",
    "A job for an agent, and the checks that decide it. `reprojury validate` also checks byte sizes, patterns, and that each check's artifact is declared.",
  ),
  "request-v1.schema.json": published(
    REQUEST,
    "Request",
    "What an agent finds at REPROJUDGE_TASK_MANIFEST: its task without the checks, and with every default filled in.",
    "output",
  ),
  "task-v2.schema.json": published(
    TASK_V2,
    "Task, version 2",
    "A task with inputs, weights and script checks. `reprojury validate` also checks the files that it names.",
  ),
  "request-v2.schema.json": published(
    REQUEST_V2,
    "Request, version 2",
    "What an agent finds at REPROJUDGE_TASK_MANIFEST for a task of version 2.",
    "output",
  ),
  "result-v1.schema.json": published(RESULT, "Result", "A run's result.json. Ignore the fields that you do not know."),
  "agent-telemetry-v1.schema.json": published(
    WRITTEN_TELEMETRY,
    "Agent telemetry",
    "What an agent may write to REPROJUDGE_TELEMETRY_PATH, in at most 64 KiB besides the transcript. Leave out what is unknown: null is refused.",
  ),
  "reproduction-v1.schema.json": published(
    REPRODUCTION_REPORT,
    "Reproduction",
    "What `reprojury reproduce --format json` prints. Ignore the fields that you do not know.",
  ),
  "grants-v1.schema.json": published(GRANTS_FILE, "Grants", "The file that --grants names."),
};

if (import.meta.main) {
  for (const [name, schema] of Object.entries(SCHEMA_FILES)) {
    Deno.writeTextFileSync(new URL(name, import.meta.url), `${JSON.stringify(schema, null, 2)}\n`);
  }
}
