// An adapter for Deno. Put your agent's work in solve(). It needs no permission flags: reprojury passes the grants.
import { dirname, join } from "node:path";

interface TaskRequest {
  task_id: string;
  paper: string;
  instructions: string;
  expected_artifacts: string[];
  metadata: Record<string, unknown>;
}

/** Returns each artifact's content by its name. The request has the instructions, and none of the answers. */
function solve(request: TaskRequest): Record<string, unknown> {
  return { "metrics.json": { status: "ok", paper: request.paper } };
}

function writeJson(path: string, value: unknown): void {
  Deno.mkdirSync(dirname(path), { recursive: true });
  Deno.writeTextFileSync(path, JSON.stringify(value));
}

const request = JSON.parse(Deno.readTextFileSync(Deno.env.get("REPROJUDGE_TASK_MANIFEST")!));
// Optional, and first, so that a run that crashes still has its agent's name.
writeJson(Deno.env.get("REPROJUDGE_TELEMETRY_PATH")!, { agent_name: "starter-deno", agent_version: "1" });
for (const [name, content] of Object.entries(solve(request))) {
  writeJson(join(Deno.env.get("REPROJUDGE_OUTPUT_DIR")!, name), content);
}
