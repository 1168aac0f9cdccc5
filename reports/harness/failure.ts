import { stripVTControlCharacters } from "node:util";
import type { RunResult } from "../../core/model/harness/result.ts";
import { mask } from "../../core/sensitive/masking.ts";
import { terminalText } from "../escape.ts";

const MAX_CHECKS_SHOWN = 3;
const MAX_DETAIL_LENGTH = 200;

/** Indented lines for a terminal that say why a run did not pass. Empty if it did. */
export function explainFailure(result: RunResult, errorOutput: string): string {
  const denials = result.denials.map(({ kind, target, grant, withheld }) =>
    `denied: ${kind} ${target === "*" ? "access" : target}. ` +
    (withheld ? "It was hidden because it may give the checks or a secret away. " : "") +
    (grant ? `To allow it, add ${grant}` : "Checks, runs and the store cannot be granted.")
  );
  return [...causesOf(result, errorOutput), ...denials].map((line) => `  ${terminalText(line)}\n`).join("");
}

function causesOf(
  { status, error, exit_code, limits, checks, failure_taxonomy }: RunResult,
  errorOutput: string,
): string[] {
  if (status === "timeout") return [`ended after its limit of ${limits.timeout_seconds} s`];
  if (status === "agent_error" && !failure_taxonomy.some((failure) => failure.endsWith("_limit"))) {
    return [`exit status ${exit_code}; see stderr.log`, ...lastError(errorOutput), ...error ? [mask(error)] : []];
  }
  if (error) return [mask(error).slice(0, 2 * MAX_DETAIL_LENGTH)];
  const failed = checks.filter(({ passed }) => !passed).map(({ name, detail }) =>
    `${name}: ${mask(withoutExpectation(detail)).slice(0, MAX_DETAIL_LENGTH)}`
  );
  const more = failed.length - MAX_CHECKS_SHOWN;
  return [...failed.slice(0, MAX_CHECKS_SHOWN), ...more > 0 ? [`and ${more} more; see result.json`] : []];
}

/** Python ends on its error; Deno and Node follow theirs with source lines and a stack. */
function lastError(errorOutput: string): string[] {
  const lines = mask(stripVTControlCharacters(errorOutput)).split(/[\r\n]+/).filter((line) => line.trim());
  const line = lines.findLast((line) => /^[\w.]*(?:error|exception)\b/i.test(line)) ?? lines.at(-1);
  return line ? [`> ${line.trim().slice(0, MAX_DETAIL_LENGTH)}`] : [];
}

/** A terminal's output is often saved in the working folder, where the next run could read it. */
function withoutExpectation(detail: string): string {
  const told = detail.replace(/, (?:expected|target|output)=.*/s, "").replace(/^(?:contains|pattern)=.*/s, "no match");
  return told === detail
    ? detail
    : `${told}; result.json has ${detail.includes(", output=") ? "the script's output" : "what was expected"}`;
}
