// Answers a reproduction task with `reproduce`, at its defaults. It reads the report, and repairs nothing itself.
import { join } from "node:path";
import type { Diagnosis } from "../../core/model/reproduction.ts";
import project from "../../package.json" with { type: "json" };
import { reproduceNumbers } from "../harness/reproduction/numbers.ts";
import { ANSWER_FILE, type Asked, finderOf, type Loss } from "../harness/reproduction/task.ts";
import { CODE } from "../harness/task-files.ts";

const env = Deno.env.toObject();
const tell = (extra: object): void => {
  const telemetry = { agent_name: "reproduce", agent_version: project.version, extra };
  Deno.writeTextFileSync(env.REPROJUDGE_TELEMETRY_PATH!, JSON.stringify(telemetry));
};

function causeOf({ kind, subject }: Diagnosis): Loss["cause"] | undefined {
  if (kind === "restricted-data") return "data-restricted";
  if (kind === "missing-package") return "code-lost";
  if (kind === "missing-file" || kind === "needs-download") {
    return CODE.test(subject ?? "") ? "code-lost" : "data-absent";
  }
}

tell({});
const questions: Asked[] = JSON.parse(Deno.readTextFileSync(env.REPROJUDGE_TASK_MANIFEST!)).metadata.questions;
const { report, numbers } = await reproduceNumbers({ source: "package", store: ":memory:" });
tell({ outcome: report.outcome, as_documented: report.as_documented, repairs: report.repairs.map(({ kind }) => kind) });
console.log(JSON.stringify(report, null, 2));

const find = finderOf(numbers);
const values = Object.fromEntries(questions.map((question) => [question.id, find(question)?.value]));
const stop = report.environment.diagnosis ?? report.steps.find(({ diagnosis }) => diagnosis)?.diagnosis;
const answer = stop && Object.values(values).includes(undefined)
  ? { outcome: "cannot", cause: causeOf(stop), missing: stop.subject }
  : { outcome: "ran", values };
Deno.writeTextFileSync(join(env.REPROJUDGE_OUTPUT_DIR!, ANSWER_FILE), JSON.stringify(answer));
// Exit 75 tells the harness that this machine, and not the agent, kept the package from running.
if (report.environment.diagnosis?.fault === "machine") {
  console.error(report.environment.diagnosis.message);
  Deno.exitCode = 75;
}
