/** Applies the rules to one package after another, in a process that may read only the scratch folder. */
import type { Finding } from "../../core/model/finding.ts";
import { openPackage } from "../../core/package/open.ts";
import { serveSupervisor } from "../../core/sandbox/agent-process.ts";
import { assess } from "../../criteria/assess.ts";

export type Leans = Record<string, Pick<Finding, "lean" | "settled" | "reason">>;

export type AssessorCalls = { assess(path: string): Promise<{ digest: string; leans: Leans }> };

// As in the package reader: a PDF library's stray failure must not end the process.
globalThis.addEventListener("unhandledrejection", (event) => event.preventDefault());

const calls: AssessorCalls = {
  async assess(path) {
    const pkg = await openPackage(path);
    const { findings } = await assess(pkg);
    const leans = findings.map(({ criterion, lean, settled, reason }) => [criterion, { lean, settled, reason }]);
    return { digest: pkg.digest, leans: Object.fromEntries(leans) };
  },
};
serveSupervisor(calls);
