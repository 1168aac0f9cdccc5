import type { RunResult } from "../../core/model/harness/result.ts";
import { MASK, mask } from "../../core/sensitive/masking.ts";
import type { BundleDraft } from "../../core/store/store.ts";
import { formatJson } from "../../core/schema/json.ts";
import { requestOf, type Task } from "./task.ts";

/** The `kind` of an agent's run. */
export const TASK_RUN = "task-run";

const MAX_ARTIFACT_BYTES = 1024 * 1024;
const MAX_TOTAL_ARTIFACT_BYTES = 16 * 1024 * 1024;

/** Gathers a run for the store, with secrets, personal details and the values of granted variables masked. */
export class RunBundle {
  #entries: Record<string, unknown> = {};
  #grantedValues: string[];
  #room = MAX_TOTAL_ARTIFACT_BYTES;

  constructor(grantedValues: readonly string[], task: Task, logs: Record<string, Uint8Array | undefined>) {
    // Each also as it stands in a JSON string.
    this.#grantedValues = grantedValues.flatMap((
      value,
    ) => [JSON.stringify(value).slice(1, -1), value]);
    this.#addText("task.json", formatJson(task, "  "));
    this.#addText("request.json", formatJson(requestOf(task), "  "));
    for (const [name, content] of Object.entries(logs)) this.addLog(name, content);
  }

  addLog(name: string, content: Uint8Array | undefined): void {
    if (content) this.#addText(name, new TextDecoder().decode(content));
  }

  /** Keeps small text only: nothing else can be masked. The result has every artifact's hash. */
  addArtifact(path: string, content: Uint8Array | undefined): void {
    if (!content || content.length > Math.min(MAX_ARTIFACT_BYTES, this.#room) || content.includes(0)) return;
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(content);
    if (text.includes("\uFFFD")) return;
    this.#room -= content.length;
    this.#addText(`artifacts/${path}`, text);
  }

  /** An agent may repeat a key that it was given, and a result is meant to be shared. */
  withoutGrantedValues(result: RunResult): RunResult {
    return rewritten(result, (text) => this.scrubbed(text));
  }

  draft(result: RunResult): BundleDraft {
    const clean = (text: string): string => mask(this.scrubbed(text));
    const { telemetry } = result;
    // Only here: an agent is often told its name or model through a variable, and a leaderboard needs them.
    const labels = Object.entries(telemetry ?? {}).flatMap(([key, text]) =>
      typeof text === "string" ? [[key, clean(text)]] : []
    );
    const stored = rewritten(
      { ...result, telemetry: telemetry && { ...telemetry, ...Object.fromEntries(labels) } },
      clean,
    );
    const failures = result.passed ? "" : ` (${result.failure_taxonomy.join(", ")})`;
    return {
      kind: TASK_RUN,
      label: result.task_id,
      summary: result.status + failures,
      entries: { ...this.#entries, "result.json": { ...stored, command: result.command.map(clean) } },
    };
  }

  #addText(name: string, text: string): void {
    this.#entries[name] = new TextEncoder().encode(mask(this.scrubbed(text)));
  }

  /** Without the values of granted variables. */
  scrubbed(text: string): string {
    return this.#grantedValues.reduce((scrubbed, value) => scrubbed.replaceAll(value, MASK), text);
  }
}

/** Rewrites the fields whose text an agent has a say in, within the lengths that the schema allows. */
function rewritten(result: RunResult, rewrite: (text: string) => string): RunResult {
  const within = (maxLength: number) => (text: string): string => [...rewrite(text)].slice(0, maxLength).join("");
  const deeply = (value: unknown): unknown => {
    if (typeof value === "string") return rewrite(value);
    if (value === null || typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map(deeply);
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [rewrite(key), deeply(inner)]));
  };
  const { telemetry, error } = result;
  return {
    ...result,
    error: error && rewrite(error),
    checks: result.checks.map((check) => ({ ...check, detail: within(4096)(check.detail) })),
    denials: result.denials.map((denial) => ({
      ...denial,
      target: rewrite(denial.target),
      grant: denial.grant && rewrite(denial.grant),
    })),
    telemetry: telemetry && {
      ...telemetry,
      interventions: telemetry.interventions.map(within(256)),
      ...telemetry.infrastructure_error && { infrastructure_error: within(4096)(telemetry.infrastructure_error) },
      ...telemetry.extra && { extra: deeply(telemetry.extra) as Record<string, unknown> },
    },
  };
}
