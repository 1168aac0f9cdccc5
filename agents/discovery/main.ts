/** The harness's adapter for our own agent: `deno run agents/discovery/main.ts [FOLDER]`. */
import "../check/reader/stray-failures.ts";
import { join } from "node:path";
import { InputError } from "../../core/system/errors.ts";
import { openPaper } from "../../core/paper/open.ts";
import project from "../../package.json" with { type: "json" };
import { obtainPaper } from "./obtain.ts";
import { repositoryOf } from "./repository.ts";

function variable(name: string): string {
  const value = Deno.env.get(name);
  if (value) return value;
  throw new InputError(`${name} is not set. Start this agent with reprojury run or reprojury suite.`);
}

async function discover(): Promise<void> {
  const telemetry = { agent_name: "reprojury-discovery", agent_version: project.version, token_usage: 0 };
  Deno.writeTextFileSync(variable("REPROJUDGE_TELEMETRY_PATH"), JSON.stringify({ ...telemetry, model_cost_usd: 0 }));
  const request: { paper: string } = JSON.parse(Deno.readTextFileSync(variable("REPROJUDGE_TASK_MANIFEST")));
  const output = variable("REPROJUDGE_OUTPUT_DIR");
  // The one folder that can be written with and without bubblewrap. A download stays there, beside the answer.
  const places = { folder: Deno.args[0], cache: join(output, "downloads") };
  const paper = await openPaper(await obtainPaper(request.paper, places));
  const answer = { ...repositoryOf(paper), file: paper.files[0]!.path, sha256: paper.files[0]!.sha256 };
  Deno.writeTextFileSync(join(output, "discovery.json"), JSON.stringify(answer));
}

try {
  await discover();
} catch (error) {
  console.error(error instanceof InputError ? `No answer. ${error.message}` : error);
  // Under the harness, having no answer is no crash: the run fails for its missing artifact.
  Deno.exit(error instanceof InputError && Deno.env.has("REPROJUDGE_OUTPUT_DIR") ? 0 : 1);
}
